#include "core/api/options.h"

#include "core/base/text.h"
#include "core/learn/method.h"
#include "core/scene/layer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace plml {

std::array<int, 2> parse_sides(const std::string& flag, const std::string& text, Interval allowed) {
    const std::vector<std::string> parts = split(ascii_lower(text), 'x');
    if (parts.size() != 2)
        throw InputError(fmt::format("{} must be a width and a height with an x between them, not {}.", flag,
                                     in_quotes(text)));
    const std::string name = "Each side of " + flag;
    const SettingSpec side{.name = name, .whole = true, .allowed = allowed};
    return {static_cast<int>(side.parse(parts[0])), static_cast<int>(side.parse(parts[1]))};
}

std::vector<Option> data_options(OpenRequest& open) {
    const auto take_image = [&open](const std::string& text) {
        const auto [width, height] = parse_sides("--image", text, {1, limits::columns});
        open.image = {width, height};
    };
    std::vector<Option> options = options_of(open.options.columns);
    append(options,
           {labels_option(open),
            {"classes", "A,B,...", "Use just the rows of these classes", &open.classes},
            {"image", "WxH", "The features are the pixels of a picture, row by row. Implies --scale uniform.",
             take_image}});
    return options;
}

std::vector<Option> setting_options(OpenRequest& open) {
    std::vector<Option> options;
    for (const SettingSpec& spec : setting_specs()) {
        const std::string number_kind = spec.whole ? "N" : "NUMBER";
        const auto take = [&open, &spec](const std::string& given) {
            try {
                spec.parse(given);
            } catch (const InputError& error) {
                throw InputError(std::string("--") + error.what());
            }
            open.settings.emplace_back(spec.name, given);
        };
        options.push_back({std::string(spec.name),
                           spec.choices.empty() ? number_kind : fmt::to_string(fmt::join(spec.choices, "|")),
                           fmt::format("{} Default: {}.", spec.help, default_text(spec)), take});
    }
    options.push_back({"anchors-file", "FILE", "A CSV of anchors, in the data's units, in place of k-means",
                       &open.anchors_path});
    return options;
}

void ViewRequest::adjust(ProjectFile& saved) const {
    ViewState& view = saved.view;
    if (slice) view.choose_projection(*slice ? ProjectionKind::slice : ProjectionKind::embedding);
    if (const auto& row = selected_row) {
        if (std::ranges::count(saved.project.data->row_numbers, *row) == 0)
            throw InputError("--select: the data has no row " + std::to_string(*row) + ".");
        view.select({*row});
    }
    if (layers) view.layers = *layers;
    if (ellipse_size) view.size_ellipses(*ellipse_size);
    if (!methods.empty()) view.methods = methods_named(methods);
    if (anchor) view.show_weights_of(*anchor - 1);
    if (three_d) view.set_three_d(*three_d);
}

std::vector<Option> options_of(ViewRequest& view) {
    std::vector<std::string> layer_names(all_layers.size());
    std::ranges::transform(all_layers, layer_names.begin(),
                           [](Layer layer) { return std::string(layer_spec(layer).name); });
    const auto layers = [&](const std::string& names) { view.layers = layers_named(split(names, ',')); };
    const auto ellipses = [&](const std::string& text) {
        view.ellipse_size = static_cast<EllipseSize>(
            SettingSpec{.name = "--ellipse-size", .choices = {"equal", "relative", "unit"}}.parse(text));
    };
    return {{"view", "2d|3d", "The map, or the 3D view", &view.three_d},
            {"projection", "embedding|slice", "How data with more than three features is shown", &view.slice},
            {"select", "N", "Select this row, and explain it", &view.selected_row, {1, limits::rows}},
            {"layers", "A,B,...", "Show just these of " + listed(layer_names, layer_names.size()), layers},
            {"methods", "A,B,...", "Score these methods beside the chosen one, or all", &view.methods},
            {"ellipse-size", "equal|relative|unit", "Of one area, in proportion, or where d² = 1", ellipses},
            {"anchor",
             "N",
             "Show the weight field of this anchor alone",
             &view.anchor,
             {1, setting_spec("anchors").allowed.high}}};
}

void take_options(const std::vector<Option>& options, const SettingTexts& given) {
    for (const auto& [name, text] : given) {
        const auto option = std::ranges::find(options, joined(split(name, '_'), "-"), &Option::name);
        if (option == options.end()) throw InputError("There is no option " + in_quotes(name) + ".");
        try {
            if (!text.empty()) option->take(text);
        } catch (const InputError& error) {
            const std::string_view message = error.what();
            throw InputError(std::string(message.substr(message.starts_with("--") ? 2 : 0)));
        }
    }
}

std::string with_options(Message message) {
    for (std::string& name : message.options) std::ranges::replace(name, '-', '_');
    return message.options.empty()
               ? message.text
               : fmt::format("{} See the option {}.", message.text, joined(message.options, " or "));
}

}  // namespace plml
