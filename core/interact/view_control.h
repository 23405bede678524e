#pragma once

#include "core/interact/toolbox.h"

namespace plml {

/// The room that a front end has for a view, in logical pixels, and how it draws there.
struct Viewport {
    int width = 0;
    int height = 0;
    Palette palette;
    double magnification = 1;
    double pixel_ratio = 1;
    bool visible = true;
};

struct KeyPress {
    enum class Key { left, right, up, down, plus, minus, enter, page_up, page_down };

    Key key;
    bool shift = false;
    bool alt = false;
};

/// What a view does with the pointer and the keys. A front end passes them on, and paints.
class ViewControl {
public:
    ViewControl(Session& session, Toolbox& toolbox, std::function<Viewport()> viewport)
        : session_(session), toolbox_(toolbox), viewport_(std::move(viewport)) {}
    ViewControl(const ViewControl&) = delete;
    ViewControl& operator=(const ViewControl&) = delete;
    virtual ~ViewControl() = default;

    virtual void press(const PointerEvent& event) = 0;
    virtual void move(const PointerEvent& event) = 0;
    virtual void release(const PointerEvent& event) = 0;
    /// `about` stays where it is, if the view can do that.
    virtual void zoom(double factor, const std::optional<Pixel>& about) = 0;
    virtual void press_key(const KeyPress& press) = 0;
    /// HTML that explains the caption, or names what is under the pointer.
    virtual std::string tooltip_at(const Pixel& at) const = 0;
    /// Ends a drag whose release will not come, or would come to another tool.
    void let_go() {
        drag_ = Drag::none;
        stroke_ = nullptr;
    }

    /// The probe and the selection, to be painted over the picture.
    const Drawing& overlay() const { return overlay_; }

protected:
    enum class Drag { none, undecided, pan, tool, orbit, slide, tilt, probe };

    const Frame& frame() const { return session_.frame(); }
    /// Whether a press has moved too far to be a click.
    bool has_left(const PointerEvent& event) const {
        return (event.at - last_at_).lpNorm<1>() > 0.45 * event.reach;
    }
    /// A method that is still being retrained keeps its last picture.
    bool is_retrained(const Pane& pane) const {
        return !pane.fit() && pane.problem().empty() && frame().training;
    }

    Session& session_;
    Toolbox& toolbox_;
    std::function<Viewport()> viewport_;
    Drawing overlay_;
    Drag drag_ = Drag::none;
    Token stroke_;
    Pixel last_at_ = Pixel::Zero();
};

}  // namespace plml
