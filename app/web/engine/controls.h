#pragma once

#include "app/web/engine/outbox.h"
#include "core/interact/sliders.h"

namespace plml {

struct ControlLook {
    /// The same from frame to frame, so that the control keeps its focus.
    std::string id;
    std::string title;
    std::string help;
    bool enabled = true;
    /// A file of resources/icons, without its ending.
    std::string icon;
    std::string key;
};

/// The page's buttons, switches and sliders. They are listed anew for each frame, each with what it does, so
/// the page only has to show them and say which one was used.
class Controls {
public:
    explicit Controls(Session& session) : session_(session) {}

    /// Forgets all controls.
    void start_over();
    /// The controls that follow go to this place in the page.
    void open(const std::string& slot) { slot_ = &(slots_[slot] = Json::array()); }

    // Each gives what the page is sent, for details to be added.
    Json& text(const std::string& kind, const std::string& words);
    Json& button(const ControlLook& look, const std::function<void()>& act);
    Json& toggle(const ControlLook& look, bool on, const std::function<void(bool)>& act);
    Json& choice(const ControlLook& look, const std::vector<std::string>& options, Index chosen,
                 const std::function<void(int)>& act);
    /// From 0 to `last`. `shown` is its value as text.
    Json& range(const ControlLook& look, int position, int last, const std::string& shown,
                const std::function<void(int)>& act);
    /// A slider or a choice, unless the project has no such value.
    void setting(const Slider& slider);

    /// An action that sends this command.
    template <class... Command>
    auto sending(Command... command) const {
        return
            [this, ... command = std::move(command)](auto... value) { session_.send(command..., value...); };
    }

    /// Takes the page's message: a control's id, and its value. One that has gone meanwhile does nothing.
    void use(const std::string& id, const Json& value);
    /// Starts the drag of a slider, or with an empty id ends it.
    void grab(const std::string& id);
    const Json& slots() const { return slots_; }

private:
    Json& add(const std::string& kind, const ControlLook& look, std::function<void(const Json&)> act);

    Session& session_;
    Json slots_;
    Json* slot_ = nullptr;
    std::map<std::string, std::function<void(const Json&)>> acts_;
    Token drag_;
};

}  // namespace plml
