#include "core/texts/formulas.h"

#include "core/base/text.h"
#include "core/inspect/probe.h"
#include "core/texts/html.h"

#include <fmt/format.h>

#include <regex>

namespace plml {
namespace {

std::vector<FormulaTerm> terms_of(Stage stage, const MethodSpec& method) {
    if (!method.objective.empty() && stage != Stage::vote) return method.objective;
    if (stage == Stage::anchors)
        return {{"∑_{i} min_{l ≤ m} ‖x_{i} − u_{l}‖²",
                 "each point's distance to its nearest anchor",
                 {"anchors", "seed"}}};
    if (stage == Stage::graph || stage == Stage::weights) {
        return {{"‖X − W U‖²", "fit"},
                {"λ₁ ∑_{i l} W_{i l} ‖x_{i} − u_{l}‖²", "locality", {"lambda1"}},
                {"λ₂ ∑_{i < j} S_{i j} ‖W_{i} − W_{j}‖²", "smoothness", {"lambda2", "graph-k"}}};
    }
    if (stage == Stage::vote) {
        const FormulaTerm mixed{
            "M(q) = ∑_{l} w_{l}(q) M_{l} + floor", "the query's own metric", {"floor", "query-weights"}};
        return {{"d²(q, x) = (x − q)ᵀ M(q) (x − q)", "the k nearest by this distance vote", {"k", "vote"}},
                method.metric.text.empty() ? mixed : method.metric};
    }
    return {{"α₁ ∑_{l} ‖M_{l}‖²", "size", {"alpha1", "alpha1-factor"}},
            {"∑_{i j k} [1 + d_{i}²(x_{j}) − d_{i}²(x_{k})]₊",
             "margins between targets j and impostors k",
             {"k1", "k2", "passes"}},
            {"α₂ ∑_{i j} d_{i}²(x_{j})", "pull", {"alpha2", "k1"}}};
}

std::string typeset(std::string_view text) {
    static const std::regex variable(R"((^|[^A-Za-z&])([A-Za-z])(?![A-Za-z]))");
    static const std::regex between_variables("</i> <i>");
    static const std::regex subscript(R"(_\{([^}]*)\})");
    std::string html = std::regex_replace(html_text(text), variable, "$1<i>$2</i>");
    html = std::regex_replace(std::regex_replace(html, between_variables, ""), subscript, "<sub>$1</sub>");
    return joined(split(html, ' '), "&nbsp;");
}

/// Between square brackets, which are the borders of a narrow cell on either side.
std::string matrix_html(const Matrix& matrix) {
    const auto bracket = [&](std::string_view side) {
        return fmt::format(
            "<td rowspan='{0}' width='3' "
            "style='font-size:2px;border-{1}:{2};border-top:{2};border-bottom:{2}'></td>",
            matrix.rows(), side, "1px solid gray");
    };
    std::string html = "<table cellspacing='0' cellpadding='1' style='border-collapse:collapse'>";
    for (Index i = 0; i < matrix.rows(); ++i) {
        html += "<tr>" + (i == 0 ? bracket("left") : "");
        for (const double value : matrix.row(i)) {
            // What rounding leaves of a 0 would show as 1e-15.
            const std::string number =
                short_number(std::abs(value) < 1e-9 * matrix.cwiseAbs().maxCoeff() ? 0 : value);
            html += "<td align='right'>&nbsp;" + joined(split(number, '-'), "−") + "&nbsp;</td>";
        }
        html += (i == 0 ? bracket("right") : "") + "</tr>";
    }
    return html + "</table>";
}

}  // namespace

Rgb term_colour(const Palette& palette, int term) {
    constexpr std::array<std::uint32_t, 3> light{0x00796b, 0xb0306f, 0x9a5b00};
    constexpr std::array<std::uint32_t, 3> dark{0x4fd1c0, 0xf590c0, 0xf0b458};
    return Rgb::of((palette.dark ? dark : light).at(term));
}

std::vector<ShownTerm> stage_formula(Stage stage, Method method, const Palette& palette) {
    const bool has_curves = stage != Stage::vote && stage != Stage::anchors;
    std::vector<ShownTerm> shown;
    for (const FormulaTerm& term : terms_of(stage, method_spec(method)))
        shown.push_back({typeset(term.text), term.meaning,
                         has_curves ? term_colour(palette, static_cast<int>(shown.size())) : palette.ink(),
                         term.settings});
    return shown;
}

WorkedDistance worked_distance(const Frame& frame, const HandEllipse& ellipse) {
    const Classifier& classifier = frame.shown_fit()->classifier;
    const TrainingSet& set = *classifier.model().training_set;
    const ModelSpace& space = set.space;
    // The data's units unless a column is bent, so that x − q can be read off the axes.
    const Vector unit =
        space.keeps_columns() && space.bends.empty() ? Vector(space.spread / space.factor) : Vector::Ones(2);
    const auto in_units = [&](const Matrix& metric) {
        return matrix_html(metric.array() / unit.transpose().lazyProduct(unit).array());
    };
    const std::optional<Vector> position = probe_position(*frame.shown->placed, frame.view);
    if (!position)
        return {{"<i>M</i> =", in_units(ellipse.metric())}, "The probe shows a distance with its numbers."};
    const Probe probe = probe_at(classifier, *position);
    const Neighbour& nearest = probe.local.voters.front();
    const Matrix step = (set.points().row(nearest.point) - *position).cwiseProduct(unit);
    return {{"<i>d</i>² = (<i>x</i> − <i>q</i>)<sup>T</sup> <i>M</i> (<i>x</i> − <i>q</i>) =",
             matrix_html(step), in_units(probe.metric), matrix_html(step.transpose()),
             "= <b>" + short_number(nearest.squared_distance) + "</b>"},
            "<i>q</i> is the probe, <i>x</i> is its nearest point, and the square matrix is its metric "
            "<i>M</i>."};
}

}  // namespace plml
