#pragma once

#include "core/session/session.h"

namespace plml {

/// The positions of a setting's slider, from 0 to `last`, and their values.
class SliderStops {
public:
    /// The spec must outlive it.
    explicit SliderStops(const SettingSpec& spec) : spec_(spec) {}

    int last() const;
    double value_at(int position) const;
    int position_of(double value) const;

private:
    /// Where 0 is a choice that the scale does not reach, it gets the first stop.
    int zero_stops() const;

    const SettingSpec& spec_;
};

/// A value of the project that a person can set: a setting, an example's size, a part of an ellipse.
struct Slider {
    enum class Group { data, settings, ellipse };
    struct Values {
        double now;
        double usual;
    };

    SettingSpec spec;
    Group group;
    /// Nothing while the project has no such value.
    std::function<std::optional<Values>(const Frame&)> values;
    std::function<Project(const Frame&, double)> edited;

    /// For `Session::begin_gesture`.
    const SettingSpec* setting() const {
        return group == Group::settings ? &setting_spec(spec.name) : nullptr;
    }
    /// As one undoable step, or as part of a gesture.
    void set(Session& session, double value) const;
};

std::span<const Slider> sliders();
/// Throws InputError if there is none of that name.
const Slider& slider_named(std::string_view name);
/// From what a person typed. Throws InputError, saying what is allowed.
double typed_value(SettingSpec spec, std::string text);

/// The ellipse that was touched last, if the model on show is shaped by hand.
std::optional<HandEllipse> chosen_ellipse(const Frame& frame);

}  // namespace plml
