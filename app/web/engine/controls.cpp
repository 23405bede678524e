#include "app/web/engine/controls.h"

#include "core/base/text.h"

namespace plml {

void Controls::start_over() {
    slots_ = Json::object();
    acts_.clear();
}

Json& Controls::text(const std::string& kind, const std::string& words) {
    return slot_->emplace_back(
        Json{{"kind", kind}, {"id", kind + " " + std::to_string(slot_->size())}, {"title", words}});
}

Json& Controls::add(const std::string& kind, const ControlLook& look, std::function<void(const Json&)> act) {
    if (look.enabled) acts_[look.id] = std::move(act);
    return slot_->emplace_back(Json{{"kind", kind},
                                    {"id", look.id},
                                    {"title", look.title},
                                    {"help", look.help},
                                    {"enabled", look.enabled},
                                    {"icon", look.icon},
                                    {"key", look.key}});
}

Json& Controls::button(const ControlLook& look, const std::function<void()>& act) {
    return add("button", look, [act](const Json&) { act(); });
}

Json& Controls::toggle(const ControlLook& look, bool on, const std::function<void(bool)>& act) {
    Json& json = add("toggle", look, [act, on](const Json&) { act(!on); });
    json["on"] = on;
    return json;
}

Json& Controls::choice(const ControlLook& look, const std::vector<std::string>& options, Index chosen,
                       const std::function<void(int)>& act) {
    Json& json = add("choice", look, [act, count = std::ssize(options)](const Json& value) {
        if (value < count) act(value);
    });
    json.update({{"options", options}, {"chosen", chosen}});
    return json;
}

Json& Controls::range(const ControlLook& look, int position, int last, const std::string& shown,
                      const std::function<void(int)>& act) {
    Json& json =
        add("range", look, [act, last](const Json& value) { act(std::clamp(value.get<int>(), 0, last)); });
    json.update({{"position", position}, {"last", last}, {"shown", shown}});
    return json;
}

void Controls::setting(const Slider& slider) {
    const std::optional<Slider::Values> values = slider.values(session_.frame());
    if (!values) return;
    const SettingSpec& spec = slider.spec;
    const ControlLook look{std::string(spec.name), std::string(spec.title), std::string(spec.help)};
    const auto set = [this, &slider](double value) { slider.set(session_, value); };
    if (!spec.choices.empty()) {
        choice(look, {spec.choices.begin(), spec.choices.end()}, static_cast<Index>(values->now), set);
        return;
    }
    // Several stops can round to one whole number, and an arrow key must not stick between them.
    const SliderStops scale(spec);
    std::vector<double> stops;
    for (int position = 0; position <= scale.last() && spec.slider.high > 0; ++position) {
        if (stops.empty() || stops.back() != scale.value_at(position))
            stops.push_back(scale.value_at(position));
    }
    const auto position = std::ranges::lower_bound(stops, values->now) - stops.begin();
    Json& json = add("range", look, [set, stops, &spec](const Json& value) {
        set(value.is_string() ? typed_value(spec, value) : stops.at(value));
    });
    json.update({{"position", position},
                 {"last", std::ssize(stops) - 1},
                 {"shown", spec.text(values->now)},
                 {"symbol", spec.symbol},
                 {"typed", true}});
}

void Controls::use(const std::string& id, const Json& value) {
    if (const auto act = acts_.find(id); act != acts_.end()) act->second(value);
}

void Controls::grab(const std::string& id) {
    drag_ = id.empty() ? nullptr : session_.begin_gesture(slider_named(id).setting());
}

}  // namespace plml
