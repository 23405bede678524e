#include "core/interact/sliders.h"

#include "core/base/text.h"
#include "core/project/edits.h"
#include "core/texts/html.h"

namespace plml {
namespace {

constexpr int stops_in_a_decade = 20;

using Values = std::optional<Slider::Values>;

template <class Number>
Slider example_slider(const SettingSpec& spec, Number ExampleChoice::* part) {
    const auto values = [part](const Frame& frame) -> Values {
        const Source& source = frame.project.source;
        if (!source.example || source.edited) return std::nullopt;
        return {{1.0 * (*source.example).*part, 1.0 * usual_example(source.example->name).*part}};
    };
    const auto edited = [part](const Frame& frame, double value) {
        std::optional<ExampleChoice> example = frame.project.source.example;
        if (!example) return frame.project;
        (*example).*part = static_cast<Number>(value);
        return with_example(frame.project, *example);
    };
    return {spec, Slider::Group::data, values, edited};
}

Slider holdout_slider() {
    const auto values = [](const Frame& frame) -> Values {
        const Project& project = frame.project;
        // An example draws fresh points to score on, and painted points always train.
        const bool has_file_rows = project.data->size() > 0 && project.data->row_numbers.front() > 0;
        if (!has_file_rows || !project.source.test_path.empty() || (project.source.example && project.test))
            return std::nullopt;
        return {{project.holdout, project.test ? 0 : usual_holdout}};
    };
    return {{.name = "holdout",
             .title = "Held-out share",
             .help = "The share of each class that is kept out of training, to score on.",
             .allowed = {0, 0.95},
             .slider = {0, 0.5}},
            Slider::Group::data,
            values,
            [](const Frame& frame, double value) { return with_holdout(frame.project, value); }};
}

Slider setting_slider(const SettingSpec& spec) {
    const auto values = [&spec](const Frame& frame) -> Values {
        const Project& project = frame.project;
        if (!setting_applies(spec, project.settings.method)) return std::nullopt;
        return {{spec.get(project.settings), spec.get(default_settings(project))}};
    };
    return {spec, Slider::Group::settings, values, [&spec](const Frame& frame, double value) {
                return with_settings(frame.project, with_value(frame.project.settings, spec, value));
            }};
}

Index chosen_anchor(const Frame& frame) {
    const auto fit = frame.shown_fit();
    const Index anchor = frame.view.anchor;
    return fit && anchor > 0 && anchor < fit->model().anchors.rows() ? anchor : 0;
}

Slider ellipse_slider(const SettingSpec& spec, double HandEllipse::* part) {
    const auto values = [part](const Frame& frame) -> Values {
        const std::optional<HandEllipse> ellipse = chosen_ellipse(frame);
        if (!ellipse) return std::nullopt;
        const double value = rounded_to((*ellipse).*part);
        return {{value, value}};
    };
    const auto edited = [part](const Frame& frame, double value) {
        const HandMetric& hand = frame.project.settings.by_hand;
        if (hand.ellipses.empty()) return frame.project;
        HandEllipse ellipse = hand.at(chosen_anchor(frame));
        ellipse.*part = value;
        return with_hand_ellipse(frame.project, chosen_anchor(frame), ellipse);
    };
    return {spec, Slider::Group::ellipse, values, edited};
}

SettingSpec axis_spec(std::string_view name, std::string_view title) {
    return {
        .name = name,
        .title = title,
        .help = "How far the ellipse reaches along this axis. A long axis forgives a step in its direction.",
        .allowed = hand_axis_lengths,
        .slider = {0.01, 10},
        .logarithmic = true};
}

std::vector<Slider> make_sliders() {
    std::vector<Slider> all{example_slider({.name = "points",
                                            .title = "Points",
                                            .help = "How many training points the example has.",
                                            .whole = true,
                                            .allowed = {2, 200'000},
                                            .slider = {20, 20'000},
                                            .logarithmic = true},
                                           &ExampleChoice::points),
                            example_slider({.name = "noise",
                                            .title = "Noise",
                                            .help = "How far the example's points stray from their pattern.",
                                            .allowed = {0, 1000},
                                            .slider = {0.001, 1},
                                            .logarithmic = true},
                                           &ExampleChoice::noise),
                            holdout_slider(),
                            ellipse_slider({.name = "angle",
                                            .title = "Angle",
                                            .help = "Turns the ellipse, in degrees.",
                                            .whole = true,
                                            .allowed = {-360, 360},
                                            .slider = {0, 180}},
                                           &HandEllipse::angle),
                            ellipse_slider(axis_spec("length", "Length"), &HandEllipse::length),
                            ellipse_slider(axis_spec("width", "Width"), &HandEllipse::width)};
    for (const SettingSpec& spec : setting_specs()) all.push_back(setting_slider(spec));
    return all;
}

}  // namespace

int SliderStops::zero_stops() const {
    return spec_.slider.low > 0 && ((spec_.logarithmic && spec_.allowed.low == 0) || !spec_.zero_word.empty())
               ? 1
               : 0;
}

int SliderStops::last() const {
    const auto [low, high] = spec_.slider;
    if (spec_.logarithmic)
        return static_cast<int>(std::lround(stops_in_a_decade * std::log10(high / low))) + zero_stops();
    return (spec_.whole ? static_cast<int>(high - low) : 100) + zero_stops();
}

double SliderStops::value_at(int position) const {
    const auto [low, high] = spec_.slider;
    const double along = position - zero_stops();
    if (along < 0) return 0;
    const double exact = spec_.logarithmic ? low * std::pow(10, along / stops_in_a_decade)
                                           : std::lerp(low, high, along / (last() - zero_stops()));
    const double rounded = std::min(high, rounded_to(exact, spec_.logarithmic ? 2 : 3));
    return spec_.whole ? std::round(rounded) : rounded;
}

int SliderStops::position_of(double value) const {
    const auto [low, high] = spec_.slider;
    if (value <= 0 || high == 0) return 0;
    const double within = std::clamp(value, low, high);
    return zero_stops() + static_cast<int>(std::lround(
                              spec_.logarithmic ? stops_in_a_decade * std::log10(within / low)
                                                : (within - low) / (high - low) * (last() - zero_stops())));
}

void Slider::set(Session& session, double value) const {
    session.edit("Change " + std::string(spec.title),
                 [&](const Project&) { return edited(session.frame(), value); });
}

std::span<const Slider> sliders() {
    static const std::vector<Slider> all = make_sliders();
    return all;
}

const Slider& slider_named(std::string_view name) {
    for (const Slider& slider : sliders()) {
        if (slider.spec.name == name) return slider;
    }
    throw InputError("There is no setting " + in_quotes(name) + ".");
}

double typed_value(SettingSpec spec, std::string text) {
    std::ranges::replace(text, ',', '.');
    spec.name = spec.title;
    return spec.parse(text);
}

std::optional<HandEllipse> chosen_ellipse(const Frame& frame) {
    const auto fit = frame.shown_fit();
    if (!fit || !fit->model().is_by_hand()) return std::nullopt;
    const HandMetric& hand = frame.project.settings.by_hand;
    HandEllipse ellipse =
        (hand.ellipses.empty() ? fit->model().settings.by_hand : hand).at(chosen_anchor(frame));
    if (ellipse.angle < 0 || ellipse.angle > 180) ellipse.angle -= 180 * std::floor(ellipse.angle / 180);
    return ellipse;
}

}  // namespace plml
