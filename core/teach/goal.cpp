#include "core/teach/goal.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace plml {
namespace {

std::string limit_text(const Goal& goal) {
    const std::string_view title = setting_spec(goal.setting).title;
    const auto [low, high] = goal.allowed;
    if (std::isinf(high)) return fmt::format("{} at least {}", title, low);
    return low > 0 ? fmt::format("{} from {} to {}", title, low, high)
                   : fmt::format("{} at most {}", title, high);
}

/// An example that was drawn on another system may differ in its last digits.
bool same_rows(const Dataset* a, const Dataset* b) {
    if (a == b || !a || !b) return a == b;
    if (a->labels != b->labels || a->dimensions() != b->dimensions()) return false;
    const auto x = a->values.array();
    const auto y = b->values.array();
    return ((x - y).abs() <= 1e-9 * (1 + x.abs()) || (x.isNaN() && y.isNaN())).all();
}

std::string broken_rule(const Goal& goal, const Project& given, const Project& attempt) {
    const Settings& settings = attempt.settings;
    if (goal.own_points > 0) {
        if (!is_painted(*attempt.data) || attempt.test) return "The goal is for points that you paint.";
        const auto held_out = std::ranges::count(*attempt.held_out, true);
        if (held_out < goal.own_points)
            return fmt::format("You have {}.", counted(held_out, "held-out point"));
    } else if (!same_rows(given.data.get(), attempt.data.get()) ||
               !same_rows(given.test.get(), attempt.test.get()) || *given.held_out != *attempt.held_out) {
        return "The goal is for the step's own data. Undo brings that back.";
    }
    const Method method = given.settings.method;
    if (given.settings.by_hand.replaces(method) &&
        (settings.method != method || !settings.by_hand.replaces(method)))
        return "The goal is for ellipses that you shape by hand.";
    if (goal.setting.empty()) return {};
    const SettingSpec& spec = setting_spec(goal.setting);
    if (!setting_applies(spec, settings.method))
        return fmt::format("The goal is for a method that has {}.", spec.title);
    // Pinned anchors count, even beyond the number that is set.
    const double value = std::max(
        spec.get(settings), spec.name == "anchors" ? static_cast<double>(attempt.pinned_anchors.rows()) : 0);
    const bool automatic = value == 0 && spec.zero_word == "auto";
    return automatic || value < goal.allowed.low || value > goal.allowed.high
               ? fmt::format("It needs {}.", limit_text(goal))
               : "";
}

double percent_of(const std::shared_ptr<const Fit>& fit) {
    return 100 * fit->accuracy.value_or(0);
}

}  // namespace

std::string goal_text(const Goal& goal) {
    std::vector<std::string> aims;
    if (goal.accuracy > 0) aims.push_back(fmt::format("{}% accuracy", goal.accuracy));
    if (goal.gain > 0)
        aims.push_back(fmt::format("a lead of {} percentage points over Euclidean", goal.gain));
    std::string text = "Reach " + listed(aims);
    if (!goal.setting.empty()) text += ", with " + limit_text(goal);
    if (goal.own_points > 0)
        text += fmt::format(", on at least {} held-out points of your own", goal.own_points);
    return text + ".";
}

std::string shortfall(const Goal& goal, const Project& given, const Snapshot& attempt) {
    if (std::string broken = broken_rule(goal, given, attempt.project); !broken.empty()) return broken;
    if (!attempt.fit()) return "There is no model yet.";
    const double accuracy = percent_of(attempt.fit());
    // A score that equals the goal may be rounded to just below it.
    constexpr double rounding = 1e-9;
    if (accuracy + rounding < goal.accuracy) return fmt::format("The accuracy is {:.4g}%.", accuracy);
    if (goal.gain <= 0) return {};
    if (!attempt.fit(Method::euclidean)) return "Euclidean has no score to compare with.";
    const double gain = accuracy - percent_of(attempt.fit(Method::euclidean));
    return gain + rounding < goal.gain
               ? fmt::format(
                     "The lead is {:.1f}.{}", gain,
                     goal.own_points > 0
                         ? " Plain distance must find the points harder: paint the classes closer together."
                         : "")
               : "";
}

std::string shortfall(const Goal& goal, const Project& given, const Project& attempt,
                      const Control& control) {
    if (std::string broken = broken_rule(goal, given, attempt); !broken.empty()) return broken;
    Snapshot snapshot = trained_snapshot(attempt, control);
    Project plain = attempt;
    plain.settings.method = Method::euclidean;
    if (goal.gain > 0) snapshot.fit(Method::euclidean) = trained_snapshot(plain, control).fit();
    return shortfall(goal, given, snapshot);
}

}  // namespace plml
