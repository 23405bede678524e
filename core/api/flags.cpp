#include "core/api/flags.h"

#include "core/base/system.h"
#include "core/base/text.h"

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

void add_flags(CLI::App& app, const std::vector<Option>& options, const std::string& group) {
    for (const Option& option : options) {
        const auto take = [option](const std::string& text) { option.take(text); };
        CLI::Option* flag =
            option.kind.empty()
                ? app.add_flag("--" + option.name, *std::get<bool*>(option.field), option.help)
                : app.add_option_function<std::string>("--" + option.name, take, option.help)
                      ->type_name(option.kind);
        flag->group(group)->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
        // A list grows each time that its flag is given.
        if (std::holds_alternative<std::vector<std::string>*>(option.field) ||
            std::holds_alternative<std::vector<double>*>(option.field))
            flag->trigger_on_parse();
    }
}

void add_format_flags(CLI::App& app, FormatOptions& format) {
    add_flags(app, options_of(format), "File layout, guessed unless given");
}

void add_data_flags(CLI::App& app, OpenRequest& open) {
    const auto take_image = [&open](const std::string& text) {
        const auto [width, height] = parse_sides("--image", text, {1, limits::columns});
        open.image = {width, height};
    };
    std::vector<Option> options = options_of(open.options.columns);
    append(options,
           {{"classes", "A,B,...", "Use just the rows of these classes", &open.classes},
            {"image", "WxH", "The features are the pixels of a picture, row by row. Implies --scale uniform.",
             take_image}});
    add_flags(app, options, "Columns, by name or number");
    app.get_option("--cuts")->excludes("--bins");
    add_format_flags(app, open.options.format);
}

void add_setting_flags(CLI::App& app, OpenRequest& open) {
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
    add_flags(app, options, "Settings");
}

}  // namespace plml
