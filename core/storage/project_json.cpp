#include "core/storage/project_json.h"

#include "core/base/system.h"
#include "core/base/text.h"
#include "core/scene/layer.h"

#include <regex>
#include <utility>

namespace plml {

void to_json(Json& json, const Message& message) {
    json = message.options.empty() ? Json(message.text)
                                   : Json{{"text", message.text}, {"options", message.options}};
}

void from_json(const Json& json, Message& message) {
    message =
        json.is_string() ? Message(json.get<std::string>()) : Message(json.at("text"), json.at("options"));
}

void to_json(Json& json, Method method) {
    json = method_name(method);
}

void from_json(const Json& json, Method& method) {
    method = static_cast<Method>(setting_spec("method").parse(json.get<std::string>()));
}

void to_json(Json& json, const LayerSet& layers) {
    json = Json::array();
    for (const Layer layer : all_layers) {
        if (layers.has(layer)) json.push_back(layer_spec(layer).name);
    }
}

void from_json(const Json& json, LayerSet& layers) {
    layers = layers_named(json);
}

void Keys::operator()(const char* key, Path& path) const {
    const std::u8string generic = path.generic_u8string();
    std::string text(generic.begin(), generic.end());
    (*this)(key, text);
    path = path_named(text);
}

void Keys::operator()(const char* key, std::optional<char>& mark) const {
    std::optional<std::string> name = mark ? std::optional(separator_name(*mark)) : std::nullopt;
    (*this)(key, name);
    if (name) mark = separator_named(*name);
}

void Keys::operator()(const std::vector<Option>& options) const {
    for (const Option& option : options) {
        std::string key = option.key.empty() ? option.name : option.key;
        std::ranges::replace(key, '-', '_');
        std::visit(
            [&]<class Field>(const Field& field) {
                if constexpr (std::is_pointer_v<Field>) (*this)(key.c_str(), *field);
            },
            option.field);
    }
}

void list_keys(const Keys& keys, HandEllipse& ellipse) {
    keys.in_order({&ellipse.angle, &ellipse.length, &ellipse.width});
    require_sound(hand_axis_lengths.holds(ellipse.length) && hand_axis_lengths.holds(ellipse.width) &&
                      std::abs(ellipse.angle) < 1e6,
                  "An ellipse");
}

void list_keys(const Keys& keys, HandMetric& hand) {
    keys("method", hand.method);
    keys("ellipses", hand.ellipses);
    require_sound(hand.method == Method::global || hand.method == Method::clustered,
                  "The method shaped by hand");
}

void list_keys(const Keys& keys, Area& area) {
    keys.in_order({&area.left, &area.right, &area.bottom, &area.top});
    require_sound(keys.writes() ||
                      (area.width() > 0 && area.height() > 0 && std::isfinite(area.width() + area.height())),
                  "area");
}

void list_keys(const Keys& keys, ImageShape& image) {
    keys.in_order({&image.width, &image.height});
}

void list_keys(const Keys& keys, Camera& camera) {
    keys("position", camera.position);
    keys("focus", camera.focus);
    keys("up", camera.up);
}

void list_keys(const Keys& keys, Plane& plane) {
    keys("shown", plane.shown);
    keys("origin", plane.origin);
    keys("normal", plane.normal);
    require_sound(Interval{1e-9, 1e9}.holds(Vector::Map(plane.normal.data(), 3).norm()), "plane");
}

void list_keys(const Keys& keys, SliceChoice& slice) {
    keys("components", slice.components);
    keys("axes", slice.axes);
    keys("through_row", slice.through_row);
}

void list_keys(const Keys& keys, ViewState& view) {
    keys("three_d", view.three_d);
    keys("map_beside", view.map_beside);
    keys.choice("comparison", {"none", "methods", "pinned"}, view.comparison);
    keys("layers", view.layers);
    keys.choice("ellipses", {"anchors", "grid", "points", "basis"}, view.ellipse_place);
    if (keys.says("true_size")) view.ellipse_size = EllipseSize::relative;  // The key of format 1.
    keys.choice("ellipse_size", {"equal", "relative", "unit"}, view.ellipse_size);
    keys.choice("cutaway", {"automatic", "none", "corner", "plane"}, view.cutaway);
    keys("anchor", view.anchor);
    keys("baseline", view.baseline);
    keys("methods", view.methods);
    keys("hidden_classes", view.hidden_classes);
    keys("hidden_rows", view.hidden_rows);
    keys.choice("colour_by", {"class", "correctness", "weight", "column"}, view.colouring.by);
    keys("colour_column", view.colouring.column);
    keys("image", view.image);
    keys.choice("projection", {"slice", "embedding"}, view.projection);
    keys("close_up_row", view.close_up_row);
    keys("slice", view.slice);
    keys("area", view.area);
    keys("camera", view.camera);
    keys("plane", view.plane);
    keys("held_aspect", view.held_aspect);
    keys("probe", view.probe);
    keys("probe_pinned", view.probe_pinned);
    keys("selection", view.selection);
    std::ranges::sort(view.hidden_rows);
    for (const auto& [name, share] : {std::pair{"surface_opacity", &view.surface_opacity},
                                      {"point_size", &view.point_size},
                                      {"point_opacity", &view.point_opacity},
                                      {"warp", &view.warp}}) {
        keys(name, *share);
        require_sound(Interval{0, 1}.holds(*share), name);
    }
}

void list_keys(const Keys& keys, ExampleChoice& example) {
    keys("name", example.name);
    if (!keys.writes()) example = usual_example(example.name);
    keys("points", example.points);
    keys("noise", example.noise);
    require_sound(
        example.points >= 1 && example.points <= limits::rows && Interval{0, 1e6}.holds(example.noise),
        "The example");
}

void list_keys(const Keys& keys, FormatOptions& format) {
    keys(options_of(format));
}

void list_keys(const Keys& keys, ColumnOptions& columns) {
    keys(options_of(columns));
}

void list_keys(const Keys& keys, Source& source) {
    keys("title", source.title);
    keys("path", source.path);
    keys("format", source.options.format);
    keys("columns", source.options.columns);
    keys("example", source.example);
    keys("checksum", source.checksum);
    keys("test_checksum", source.test_checksum);
    keys("classes", source.classes);
    keys("labels_path", source.labels_path);
    keys("test_path", source.test_path);
    keys("test_labels_path", source.test_labels_path);
    keys("test_sheet", source.test_sheet);
    keys("edited", source.edited);
    keys("notes", source.notes);
    keys("label_choices", source.label_choices);
    keys("warnings", source.warnings);
    keys("split_warnings", source.split_warnings);
    keys("anchor_warnings", source.anchor_warnings);
    keys("test_warnings", source.test_warnings);
}

void list_keys(const Keys& keys, Feature& feature) {
    keys("column", feature.column);
    keys("level", feature.level);
    keys("codes", feature.codes);
    keys("grades", feature.grades);
}

void list_keys(const Keys& keys, Schema& schema) {
    keys("features", schema.features);
    keys("label", schema.label);
    keys("classes", schema.classes);
    keys("source_columns", schema.source_columns);
    keys("has_header", schema.has_header);
    keys("decimal_comma", schema.decimal_comma);
    keys("group", schema.group);
    keys("id_columns", schema.id_columns);
    keys("label_cuts", schema.label_cuts);
    require_sound(!schema.features.empty() && std::ssize(schema.features) <= limits::columns,
                  "The number of features");
}

Json parse_json(std::string_view text) {
    return Json::parse(text, [](int depth, Json::parse_event_t, Json&) {
        require_sound(depth < 32, "The depth of nesting");
        return true;
    });
}

std::string json_text(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

void to_json(Json& json, const Settings& settings) {
    for (const SettingSpec& spec : setting_specs()) {
        const double value = spec.get(settings);
        if (!spec.choices.empty() || (value == 0 && !spec.zero_word.empty())) {
            json[spec.json_key()] = spec.text(value);
        } else {
            json[spec.json_key()] = spec.whole ? Json(static_cast<int>(value)) : Json(value);
        }
    }
    if (!settings.by_hand.ellipses.empty()) json["by_hand"] = settings.by_hand;
    if (!settings.own_class_weights.empty()) json["own_class_weights"] = settings.own_class_weights;
}

void from_json(const Json& json, Settings& settings) {
    for (const auto& [key, value] : json.items()) {
        if (key == "by_hand") {
            value.get_to(settings.by_hand);
        } else if (key == "own_class_weights") {
            value.get_to(settings.own_class_weights);
            for (const double weight : settings.own_class_weights)
                require_sound(Interval{0, 1e30}.holds(weight), "A class's weight");
        } else {
            set_from_text(settings, key,
                          value.is_string() ? value.get<std::string>() : number_text(value.get<double>()));
        }
    }
}

void migrate_from_format_1(Source& source) {
    for (const auto& [prefix, own] :
         {std::pair{std::string("In the anchors file: "), &source.anchor_warnings},
          {"In the test file: ", &source.test_warnings}}) {
        for (const Message& warning : std::exchange(source.warnings, {})) {
            const bool is_own = warning.text.starts_with(prefix);
            (is_own ? *own : source.warnings).emplace_back(warning.text.substr(is_own ? prefix.size() : 0));
        }
    }
}

void migrate_from_format_2(Source& source) {
    // A warning named its flags in its text.
    static const std::regex flag(R"( \(--([a-z-]{1,20})[^()]{0,80}\))");
    for (Warnings* list : {&source.warnings, &source.anchor_warnings, &source.test_warnings}) {
        for (Message& warning : *list) {
            for (std::smatch found; std::regex_search(warning.text, found, flag);) {
                warning.options.push_back(found[1]);
                warning.text.erase(found.position(), found.length());
            }
        }
    }
    // Categories were left out unless asked for.
    source.options.columns.use_categories = source.options.columns.use_categories.value_or(false);
    // Guessed ids were listed as if they had been asked for. Only a note tells of it.
    if (std::ranges::any_of(source.notes,
                            [](const std::string& note) { return note.ends_with(" to name the rows."); }))
        source.options.columns.ids.clear();
}

}  // namespace plml
