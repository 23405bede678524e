#pragma once

#include "core/io/storage/open_project.h"

#include <CLI/CLI.hpp>

namespace plml {

/// Declares flags on one command. Values are parsed by our own code, so that messages are alike and the
/// locale plays no part.
class Flags {
public:
    Flags(CLI::App& app, std::string group) : app_(app), group_(std::move(group)) {}

    CLI::Option* text(const std::string& name, const std::string& kind, const std::string& help,
                      const std::function<void(const std::string&)>& take) {
        return app_.add_option_function<std::string>(name, take, help)
            ->type_name(kind)
            ->group(group_)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    }

    CLI::Option* text(const std::string& name, const std::string& kind, const std::string& help,
                      std::string& value) {
        return text(name, kind, help, [&value, name](const std::string& given) {
            if (given.empty()) throw InputError(name + " needs a value that is not empty.");
            value = given;
        });
    }

    void list(const std::string& name, const std::string& help, std::vector<std::string>& values) {
        text(name, "A,B,...", help, [&values](const std::string& given) {
            values.push_back(given);
        })->trigger_on_parse();
    }

    template <class Number, class Target>
    CLI::Option* number(const std::string& name, const std::string& help, Interval allowed, Target& target) {
        return text(
            name, std::is_integral_v<Number> ? "N" : "NUMBER", help,
            [&target, name, allowed](const std::string& given) {
                target = static_cast<Number>(
                    SettingSpec{.name = name, .whole = std::is_integral_v<Number>, .allowed = allowed}.parse(
                        given));
            });
    }

    /// A choice of two words; `target` becomes whether it was the second.
    template <class Target>
    void either(const std::string& name, const std::string& first, const std::string& second,
                const std::string& help, Target& target) {
        text(name, first + "|" + second, help, [&target, name, first, second](const std::string& given) {
            target = SettingSpec{.name = name, .choices = {first, second}}.parse(given) == 1;
        });
    }

    void toggle(const std::string& name, const std::string& help, bool& value) {
        app_.add_flag(name, value, help)->group(group_);
    }

private:
    CLI::App& app_;
    std::string group_;
};

/// A width and a height, such as 8x8.
std::array<int, 2> parse_sides(const std::string& flag, const std::string& text, Interval allowed);

// The flags that both programs have.
void add_format_flags(CLI::App& app, FormatOptions& format);
void add_data_flags(CLI::App& app, OpenRequest& open);
void add_setting_flags(CLI::App& app, OpenRequest& open, int& threads);
void add_scoring_flags(Flags& flags, OpenRequest& open);

/// False if the flags only asked for help or the version.
bool parse_into(CLI::App& app, int argc, char** argv);

}  // namespace plml
