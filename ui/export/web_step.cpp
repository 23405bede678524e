#include "ui/export/web_step.h"

#include "core/evaluate/sweep.h"
#include "core/live/live_training.h"
#include "core/live/snapshot.h"
#include "core/project/analysis.h"
#include "core/project/edits.h"
#include "core/scene/layer.h"
#include "core/scene/scene.h"
#include "core/scene/volume_scene.h"
#include "ui/export/figure.h"
#include "ui/export/web_frame.h"
#include "ui/kit/texts.h"

#include <numbers>

namespace plml {
namespace {

/// One stop of the page's slider.
struct SliderStop {
    std::string text;
    Project project;
};

/// What one of the page's method buttons shows.
struct Variant {
    std::string title;
    Project project;
    bool pinned = false;
};

class StepViews {
public:
    StepViews(const LessonStep& step, const RenderVolume& render_volume, WebAssets& assets, Control control)
        : step_(step),
          given_(step.scene.project),
          view_(step.scene.view),
          render_volume_(render_volume),
          assets_(assets),
          control_(std::move(control)) {
        if (!render_volume) view_.set_three_d(false);
        if (step.timeline) view_ = emphasising(view_, *step.timeline);
        own_ = pane_of(given_);
        for (const Layer layer : all_layers) {
            if (view_.layers.has(layer) || layer == Layer::points || layer == Layer::errors ||
                layer == Layer::regions)
                layers_.push_back(layer);
        }
    }

    Json json() {
        Json views{{"layers", Json::array()}, {"methods", Json::array()}, {"method", 0}, {"stop", 0}};
        if (shows_3d(*own_.snapshot->placed, view_)) {
            add_turns(views);
            return views;
        }
        size_ = web_map_size(own_, view_);
        views["size"] = {size_.width(), size_.height()};
        for (const Layer layer : layers_)
            views["layers"].push_back({layer_spec(layer).title, view_.layers.has(layer)});
        step_.timeline&& own_.fit() ? add_training(views) : add_sweep(views);
        return views;
    }

private:
    /// The step's method with the others that it compares, and any pinned result.
    std::vector<Variant> variants(Json& views) const {
        std::vector<Variant> all;
        for (const Method method : compared_methods(view_.methods, own_.method)) {
            if (method == own_.method) views["method"] = all.size();
            all.emplace_back(Variant{std::string(shown_title(given_.settings, method)), given_})
                .project.settings.method = method;
        }
        for (const Run& run : step_.scene.runs) {
            if (run.pinned && view_.comparison == Comparison::pinned)
                all.push_back({"Pinned", with_run(given_, run), true});
        }
        return all;
    }

    /// As the window would show it, also if it cannot be trained.
    Pane pane_of(const Project& project) {
        std::shared_ptr<const Snapshot> latest;
        MethodSet others;
        if (needs_baseline(view_.layers)) others.insert(view_.baseline);
        if (step_.goal && step_.goal->gain > 0) others.insert(Method::euclidean);
        live_.run({.project = project, .methods = others}, control_, control_,
                  [&](auto snapshot) { latest = std::move(snapshot); });
        const Method method = project.settings.method;
        if (latest->fit() && shows_embedding(*latest->placed, view_))
            latest = with_layout(*latest, method,
                                 {.axes = shows_3d(*latest->placed, view_) ? 3 : 2,
                                  .earlier = own_.snapshot ? own_.snapshot->layouts[own_.method] : nullptr},
                                 control_);
        return pane_for(latest, method);
    }

    int add_frame(const Pane& pane) {
        Json frame = web_frame(pane, view_, layers_, size_, assets_, control_);
        if (step_.goal) frame["shortfall"] = shortfall(*step_.goal, given_, *pane.snapshot);
        return assets_.add(std::move(frame));
    }

    const SettingSpec* swept() const {
        for (const std::string& name : step_.controls) {
            const SettingSpec& spec = setting_spec(name);
            if (name != "method" && (spec.slider.high > 0 || !spec.choices.empty())) return &spec;
        }
        return nullptr;
    }

    /// Around the step's own value, which is always among them.
    std::vector<double> values_of(const SettingSpec& spec) const {
        std::vector<double> values{spec.get(given_.settings)};
        if (spec.name == "seed" || !spec.choices.empty()) {
            const int count = spec.choices.empty() ? 5 : static_cast<int>(spec.choices.size());
            for (int i = 0; i < count; ++i) values.push_back(spec.choices.empty() ? i + 1 : i);
        } else {
            std::ranges::copy(slider_axis(spec, spec.whole ? 10 : 7).values, std::back_inserter(values));
        }
        if (const auto& goal = step_.goal; goal && goal->setting == spec.name) {
            for (const double limit : {goal->allowed.low, goal->allowed.high}) {
                if (spec.slider.holds(limit)) values.push_back(limit);
            }
        }
        std::ranges::sort(values);
        values.erase(std::ranges::unique(values).begin(), values.end());
        return values;
    }

    std::vector<SliderStop> stops_of(const Project& project, Json& views) const {
        std::vector<SliderStop> stops;
        if (const SettingSpec* spec = swept()) {
            views["slider"] = spec->title;
            for (const double value : values_of(*spec)) {
                const bool is_own = value == spec->get(given_.settings);
                if (is_own) views["stop"] = stops.size();
                stops.push_back(
                    {spec->text(value),
                     is_own ? project : with_settings(project, with_value(project.settings, *spec, value))});
            }
        } else if (const HandMetric& hand = given_.settings.by_hand; hand.replaces(Method::global)) {
            views["slider"] = "Your ellipse";
            const HandEllipse own = hand.at(0);
            const double radius = std::sqrt(own.length * own.width);
            stops.push_back({"at the start", project});
            for (int angle = 0; angle < 180; angle += 10)
                stops.push_back({fmt::format("thin, at {}°", angle),
                                 with_hand_ellipse(
                                     project, 0, {static_cast<double>(angle), 2.5 * radius, radius / 2.5})});
        } else {
            stops.push_back({"", project});
        }
        return stops;
    }

    void add_sweep(Json& views) {
        const SettingSpec* spec = swept();
        for (const auto& [title, project, pinned] : variants(views)) {
            const Method method = project.settings.method;
            const bool moves = !pinned && (spec ? setting_applies(*spec, method)
                                                : project.settings.by_hand.replaces(method));
            std::vector<int> frames;
            views["stops"] = Json::array();
            for (const SliderStop& stop : stops_of(project, views)) {
                views["stops"].push_back(stop.text);
                frames.push_back(moves || frames.empty() ? add_frame(pane_of(moves ? stop.project : project))
                                                         : frames.front());
            }
            views["methods"].push_back({{"title", title}, {"frames", frames}});
        }
    }

    /// The step's stage, whose first iterations change most.
    void add_training(Json& views) {
        Recording all = record_training(given_, control_);
        const auto finished = all.back();
        std::erase_if(all, [&](const auto& frame) { return frame->stage != step_.timeline; });
        Recording chosen;
        for (std::size_t i = 0; i + 1 < all.size(); i += 1 + i / 2) chosen.push_back(all[i]);
        chosen.push_back(all.empty() ? finished : all.back());
        std::vector<int> frames;
        for (const auto& training : chosen) {
            Pane pane =
                pane_for(own_.snapshot->with_fit(make_fit(training, *own_.snapshot->placed, true, control_)),
                         own_.method);
            frames.push_back(add_frame(settled(pane, view_, control_)));
            views["stops"].push_back(stage_text(*training));
        }
        views["slider"] = "Training";
        views["formula"] =
            formula_html(step_.timeline.value_or(Stage::vote), {}, assets_.style().palette, own_.method)
                .toStdString();
        views["methods"].push_back({{"title", method_title(own_.method)}, {"frames", frames}});
    }

    void add_turns(Json& views) {
        constexpr int turns = 12;
        Figure figure{.view = view_,
                      .style = assets_.style(),
                      .size = {view_.map_beside ? 860 : 720, 520},
                      .render_volume = render_volume_};
        const std::vector<Interval> box = view_box(*volume_projection(own_.input(view_)));
        const Camera usual =
            Perspective(camera_for(box, usual_viewpoint, view_.map_beside ? 430 : 720, 460), 1, 1)
                .zoomed(0.88);
        const Perspective start(view_.camera.value_or(usual), 1, 1);
        views["size"] = {figure.size.width(), figure.size.height()};
        views["slider"] = "Turn";
        for (int i = 0; i < turns; ++i) views["stops"].push_back(fmt::format("{}°", 360 * i / turns));
        for (const auto& [title, project, pinned] : variants(views)) {
            figure.panes = {pane_of(project)};
            const std::string heading = std::exchange(figure.panes[0].title, {});
            std::vector<int> frames;
            for (int i = 0; i < turns; ++i) {
                figure.view.move_camera(
                    start.orbited(2 * std::numbers::pi * i / turns / radians_for_a_pixel, 0));
                frames.push_back(
                    assets_.add({{"title", heading},
                                 {"picture", assets_.add_image(figure_image(figure, control_), true)}}));
            }
            views["methods"].push_back({{"title", title}, {"frames", frames}});
        }
    }

    const LessonStep& step_;
    const Project& given_;
    ViewState view_;
    const RenderVolume& render_volume_;
    WebAssets& assets_;
    Control control_;
    LiveTraining live_;
    Pane own_;
    std::vector<Layer> layers_;
    QSize size_;
};

}  // namespace

Json web_views(const LessonStep& step, const RenderVolume& render_volume, WebAssets& assets,
               const Control& control) {
    return StepViews(step, render_volume, assets, control).json();
}

}  // namespace plml
