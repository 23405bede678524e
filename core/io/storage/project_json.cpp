#include "core/io/storage/project_json.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/layer.h"

#include <algorithm>

namespace plml {
namespace {

template <class T>
void read_into(const Json& json, const char* key, T& value) {
    if (json.contains(key)) json.at(key).get_to(value);
}

template <class T>
void read_into(const Json& json, const char* key, std::optional<T>& value) {
    if (json.contains(key))
        value = json.at(key).is_null() ? std::nullopt : std::optional(json.at(key).get<T>());
}

template <class T>
Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

void require_sound(bool holds, std::string_view what) {
    if (!holds) throw InputError(std::string(what) + " is out of range.");
}

constexpr std::array<std::string_view, 4> ellipse_place_names{"anchors", "grid", "points", "basis"};
constexpr std::array<std::string_view, 3> ellipse_size_names{"equal", "relative", "unit"};
constexpr std::array<std::string_view, 4> cutaway_names{"automatic", "none", "corner", "plane"};
constexpr std::array<std::string_view, 3> comparison_names{"none", "methods", "pinned"};
constexpr std::array<std::string_view, 2> projection_names{"slice", "embedding"};
constexpr std::array<std::string_view, 4> colouring_names{"class", "correctness", "weight", "column"};

template <class Enum>
void read_choice(const Json& json, const char* key, std::span<const std::string_view> names, Enum& value) {
    if (!json.contains(key)) return;
    const auto found = std::ranges::find(names, json.at(key).get<std::string>());
    require_sound(found != names.end(), key);
    value = static_cast<Enum>(found - names.begin());
}

Json mark_json(std::optional<char> mark) {
    return mark ? Json(separator_name(*mark)) : Json();
}

std::optional<char> read_mark(const Json& json) {
    return json.is_null() ? std::nullopt : std::optional(separator_named(json.get<std::string>()));
}

/// Release 1 had no such key, and kept these warnings among the others, behind `old_prefix`.
void read_file_warnings(const Json& json, const char* key, std::string_view old_prefix, Warnings& others,
                        Warnings& own) {
    if (json.contains(key)) {
        json.at(key).get_to(own);
        return;
    }
    const auto is_own = [&](const std::string& warning) { return warning.starts_with(old_prefix); };
    for (const std::string& warning : others) {
        if (is_own(warning)) own.push_back(warning.substr(old_prefix.size()));
    }
    std::erase_if(others, is_own);
}

Json hand_json(const HandMetric& hand) {
    Json ellipses = Json::array();
    for (const auto& [angle, length, width] : hand.ellipses) ellipses.push_back({angle, length, width});
    return {{"method", method_name(hand.method)}, {"ellipses", ellipses}};
}

HandMetric read_hand(const Json& json) {
    HandMetric hand;
    read_choice(json, "method", setting_spec("method").choices, hand.method);
    require_sound(hand.method == Method::global || hand.method == Method::clustered,
                  "The method shaped by hand");
    for (const Json& numbers : json.at("ellipses")) {
        const HandEllipse ellipse{numbers.at(0), numbers.at(1), numbers.at(2)};
        require_sound(std::min(ellipse.length, ellipse.width) >= hand_axis_lengths.low &&
                          std::max(ellipse.length, ellipse.width) <= hand_axis_lengths.high &&
                          std::abs(ellipse.angle) < 1e6,
                      "An ellipse");
        hand.ellipses.push_back(ellipse);
    }
    return hand;
}

void read_viewpoints(const Json& json, ViewState& view) {
    if (json.contains("area")) {
        view.area.reset();
        if (const Json& area = json.at("area"); !area.is_null()) {
            view.area = {area.at(0), area.at(1), area.at(2), area.at(3)};
            require_sound(view.area->width() > 0 && view.area->height() > 0 &&
                              std::isfinite(view.area->width() + view.area->height()),
                          "area");
        }
    }
    if (json.contains("camera")) {
        view.camera.reset();
        if (const Json& camera = json.at("camera"); !camera.is_null())
            view.camera = {camera.at("position"), camera.at("focus"), camera.at("up")};
    }
    const Json plane = json.value("plane", Json::object());
    read_into(plane, "shown", view.plane.shown);
    read_into(plane, "origin", view.plane.origin);
    read_into(plane, "normal", view.plane.normal);
    const double length = Vector::Map(view.plane.normal.data(), 3).norm();
    require_sound(length > 1e-9 && length < 1e9, "plane");
}

}  // namespace

Json parse_json(std::string_view text) {
    return Json::parse(text, [](int depth, Json::parse_event_t, Json&) {
        require_sound(depth < 32, "The depth of nesting");
        return true;
    });
}

std::string json_text(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json settings_json(const Settings& settings) {
    Json json;
    for (const SettingSpec& spec : setting_specs()) {
        const double value = spec.get(settings);
        if (!spec.choices.empty() || (value == 0 && !spec.zero_word.empty())) {
            json[spec.json_key()] = spec.text(value);
        } else {
            json[spec.json_key()] = spec.whole ? Json(static_cast<int>(value)) : Json(value);
        }
    }
    if (!settings.by_hand.ellipses.empty()) json["by_hand"] = hand_json(settings.by_hand);
    return json;
}

void read_settings(const Json& json, Settings& settings) {
    for (const auto& [key, value] : json.items()) {
        if (key == "by_hand") {
            settings.by_hand = read_hand(value);
            continue;
        }
        set_from_text(settings, key,
                      value.is_string() ? value.get<std::string>() : number_text(value.get<double>()));
    }
}

Json view_json(const ViewState& view) {
    Json layers = Json::array();
    for (const Layer layer : all_layers) {
        if (view.layers.has(layer)) layers.push_back(layer_spec(layer).name);
    }
    Json methods = Json::array();
    for (const Method method : view.methods) methods.push_back(method_name(method));
    const auto& area = view.area;
    const auto& camera = view.camera;
    return {
        {"three_d", view.three_d},
        {"map_beside", view.map_beside},
        {"comparison", comparison_names.at(static_cast<std::size_t>(view.comparison))},
        {"layers", layers},
        {"ellipses", ellipse_place_names.at(static_cast<std::size_t>(view.ellipse_place))},
        {"ellipse_size", ellipse_size_names.at(static_cast<std::size_t>(view.ellipse_size))},
        {"cutaway", cutaway_names.at(static_cast<std::size_t>(view.cutaway))},
        {"surface_opacity", view.surface_opacity},
        {"anchor", view.anchor},
        {"baseline", method_name(view.baseline)},
        {"methods", methods},
        {"hidden_classes", view.hidden_classes},
        {"hidden_rows", view.hidden_rows},
        {"colour_by", colouring_names.at(static_cast<std::size_t>(view.colouring.by))},
        {"colour_column", view.colouring.column},
        {"image", view.image ? Json{view.image->width, view.image->height} : Json()},
        {"projection", projection_names.at(static_cast<std::size_t>(view.projection))},
        {"close_up_row", view.close_up_row},
        {"slice",
         {{"components", view.slice.components},
          {"axes", view.slice.axes},
          {"through_row", view.slice.through_row}}},
        {"area", area ? Json{area->left, area->right, area->bottom, area->top} : Json()},
        {"camera", camera ? Json{{"position", camera->position}, {"focus", camera->focus}, {"up", camera->up}}
                          : Json()},
        {"plane",
         {{"shown", view.plane.shown}, {"origin", view.plane.origin}, {"normal", view.plane.normal}}},
        {"held_aspect", view.held_aspect},
        {"probe", view.probe},
        {"probe_pinned", view.probe_pinned},
        {"warp", view.warp},
        {"selection", view.selection}};
}

void read_view(const Json& json, ViewState& view) {
    read_into(json, "three_d", view.three_d);
    read_into(json, "map_beside", view.map_beside);
    read_choice(json, "comparison", comparison_names, view.comparison);
    if (json.contains("layers")) view.layers = layers_named(json.at("layers"));
    read_choice(json, "ellipses", ellipse_place_names, view.ellipse_place);
    if (json.value("true_size", false)) view.ellipse_size = EllipseSize::relative;  // Release 1's key.
    read_choice(json, "ellipse_size", ellipse_size_names, view.ellipse_size);
    read_choice(json, "cutaway", cutaway_names, view.cutaway);
    read_into(json, "surface_opacity", view.surface_opacity);
    require_sound(view.surface_opacity >= 0 && view.surface_opacity <= 1, "surface_opacity");
    read_into(json, "anchor", view.anchor);
    read_choice(json, "baseline", setting_spec("method").choices, view.baseline);
    if (json.contains("methods")) view.methods = methods_named(json.at("methods"));
    read_into(json, "hidden_classes", view.hidden_classes);
    read_into(json, "hidden_rows", view.hidden_rows);
    std::ranges::sort(view.hidden_rows);
    read_choice(json, "colour_by", colouring_names, view.colouring.by);
    read_into(json, "colour_column", view.colouring.column);
    if (const Json image = json.value("image", Json()); !image.is_null())
        view.image = {image.at(0), image.at(1)};
    read_choice(json, "projection", projection_names, view.projection);
    read_into(json, "close_up_row", view.close_up_row);
    const Json slice = json.value("slice", Json::object());
    read_into(slice, "components", view.slice.components);
    read_into(slice, "axes", view.slice.axes);
    read_into(slice, "through_row", view.slice.through_row);
    read_viewpoints(json, view);
    read_into(json, "probe", view.probe);
    read_into(json, "probe_pinned", view.probe_pinned);
    read_into(json, "held_aspect", view.held_aspect);
    read_into(json, "warp", view.warp);
    require_sound(view.warp >= 0 && view.warp <= 1, "warp");
    read_into(json, "selection", view.selection);
}

Json source_json(const Source& source) {
    const auto& [format, columns] = source.options;
    const auto& example = source.example;
    return {{"title", source.title},
            {"path", source.path},
            {"format",
             {{"separator", mark_json(format.separator)},
              {"decimal", mark_json(format.decimal)},
              {"header", or_null(format.header)},
              {"skip_lines", or_null(format.skip_lines)},
              {"encoding", format.encoding},
              {"sheet", format.sheet},
              {"not_missing", format.not_missing}}},
            {"columns",
             {{"label", columns.label},
              {"features", columns.features},
              {"ignore", columns.ignore},
              {"one_hot", columns.one_hot},
              {"drop_missing", columns.drop_missing},
              {"keep_case", columns.keep_case},
              {"group", columns.group},
              {"ids", columns.ids},
              {"include", columns.include},
              {"missing_values", columns.missing_values},
              {"bins", columns.bins},
              {"cuts", columns.cuts},
              {"use_categories", or_null(columns.use_categories)}}},
            {"example",
             example ? Json{{"name", example->name}, {"points", example->points}, {"noise", example->noise}}
                     : Json()},
            {"checksum", source.checksum},
            {"test_checksum", source.test_checksum},
            {"classes", source.classes},
            {"test_path", source.test_path},
            {"test_sheet", source.test_sheet},
            {"edited", source.edited},
            {"notes", source.notes},
            {"label_choices", source.label_choices},
            {"warnings", source.warnings},
            {"split_warnings", source.split_warnings},
            {"anchor_warnings", source.anchor_warnings},
            {"test_warnings", source.test_warnings}};
}

ExampleChoice read_example(const Json& json) {
    ExampleChoice example = usual_example(json.at("name").get<std::string>());
    read_into(json, "points", example.points);
    read_into(json, "noise", example.noise);
    require_sound(
        example.points >= 1 && example.points <= limits::rows && example.noise >= 0 && example.noise <= 1e6,
        "The example");
    return example;
}

Source read_source(const Json& json) {
    Source source{.title = json.at("title"),
                  .path = json.at("path"),
                  .classes = json.value("classes", std::vector<std::string>()),
                  .test_path = json.at("test_path"),
                  .test_sheet = json.value("test_sheet", ""),
                  .edited = json.at("edited"),
                  .notes = json.at("notes"),
                  .warnings = json.at("warnings")};
    read_file_warnings(json, "anchor_warnings", "In the anchors file: ", source.warnings,
                       source.anchor_warnings);
    read_file_warnings(json, "test_warnings", "In the test file: ", source.warnings, source.test_warnings);
    read_into(json, "split_warnings", source.split_warnings);
    read_into(json, "checksum", source.checksum);
    read_into(json, "label_choices", source.label_choices);
    read_into(json, "test_checksum", source.test_checksum);
    const Json& format = json.at("format");
    source.options.format = {.separator = read_mark(format.at("separator")),
                             .decimal = read_mark(format.at("decimal")),
                             .encoding = format.at("encoding"),
                             .sheet = format.at("sheet")};
    read_into(format, "header", source.options.format.header);
    read_into(format, "not_missing", source.options.format.not_missing);
    read_into(format, "skip_lines", source.options.format.skip_lines);
    const Json& columns = json.at("columns");
    source.options.columns = {columns.at("label"),   columns.at("features"),     columns.at("ignore"),
                              columns.at("one_hot"), columns.at("drop_missing"), columns.at("keep_case"),
                              columns.at("group")};
    read_into(columns, "ids", source.options.columns.ids);
    read_into(columns, "include", source.options.columns.include);
    read_into(columns, "missing_values", source.options.columns.missing_values);
    read_into(columns, "bins", source.options.columns.bins);
    read_into(columns, "cuts", source.options.columns.cuts);
    read_into(columns, "use_categories", source.options.columns.use_categories);
    if (!json.at("example").is_null()) source.example = read_example(json.at("example"));
    return source;
}

Json schema_json(const Schema& schema) {
    Json features = Json::array();
    for (const Feature& feature : schema.features)
        features.push_back(
            {{"column", feature.column}, {"level", or_null(feature.level)}, {"codes", feature.codes}});
    return {{"features", features},
            {"label", schema.label},
            {"classes", schema.classes},
            {"source_columns", schema.source_columns},
            {"has_header", schema.has_header},
            {"decimal_comma", schema.decimal_comma},
            {"group", schema.group},
            {"id_columns", schema.id_columns},
            {"label_cuts", schema.label_cuts}};
}

Schema read_schema(const Json& json) {
    Schema schema{.label = json.at("label"),
                  .classes = json.at("classes"),
                  .source_columns = json.at("source_columns"),
                  .has_header = json.at("has_header"),
                  .decimal_comma = json.at("decimal_comma"),
                  .group = json.value("group", "")};
    read_into(json, "id_columns", schema.id_columns);
    read_into(json, "label_cuts", schema.label_cuts);
    for (const Json& feature : json.at("features")) {
        read_into(feature, "level", schema.features.emplace_back(Feature{feature.at("column")}).level);
        read_into(feature, "codes", schema.features.back().codes);
    }
    require_sound(!schema.features.empty() && std::ssize(schema.features) <= limits::columns,
                  "The number of features");
    return schema;
}

}  // namespace plml
