#include "core/search/panels.h"

#include "core/base/parallel.h"
#include "core/search/screen_kernel.h"

#include <algorithm>
#include <map>

namespace plml {

Panels pack_panels(const std::vector<int>& labels, Index terms, const TermMaker& make_terms,
                   const Control& control) {
    std::map<int, std::vector<int>> classes;
    for (int point = 0; point < std::ssize(labels); ++point) classes[labels[point]].push_back(point);

    constexpr Index run_bytes = Index{96} << 10;
    const Index run_panels = std::max<Index>(1, run_bytes / (terms * panel_points * Index{sizeof(float)}));
    Panels panels{.terms = terms};
    for (const auto& [label, members] : classes) {
        const Index first = std::ssize(panels.points) / panel_points;
        const Index last = first + block_count(std::ssize(members), panel_points);
        panels.points.insert(panels.points.end(), members.begin(), members.end());
        panels.points.resize(last * panel_points, -1);
        for (Index begin = first; begin < last; begin += run_panels) {
            panels.runs.push_back({begin, std::min(begin + run_panels, last), label});
        }
    }

    panels.values.resize(panels.points.size() * terms);
    const Index block = panel_points * (terms > 128 ? 2 : 16);
    parallel_blocks(std::ssize(panels.points), block, control.silent(), "", [&](Index begin, Index end) {
        // An empty place repeats its neighbour, so that it passes the screen no more often than a real point.
        std::vector<int> points(panels.points.begin() + begin, panels.points.begin() + end);
        for (std::size_t i = 1; i < points.size(); ++i) points[i] = points[i] < 0 ? points[i - 1] : points[i];
        const Matrix made = make_terms(points);
        for (Index place = begin; place < end; ++place) {
            float* column =
                &panels.values[(place / panel_points * terms * panel_points) + place % panel_points];
            for (Index term = 0; term < terms; ++term)
                column[term * panel_points] = static_cast<float>(made(place - begin, term));
        }
    });
    return panels;
}

}  // namespace plml
