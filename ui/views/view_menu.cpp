#include "core/base/text.h"
#include "core/project/edits.h"
#include "core/scene/scene.h"
#include "ui/views/view_controls.h"

#include <QInputDialog>

namespace plml {
namespace {

std::vector<int> shown_classes(const Frame& frame) {
    std::vector<int> labels;
    for (int label = 0; label < std::ssize(frame.project.data->schema.classes); ++label) {
        if (std::ranges::count(frame.view.hidden_classes, label) == 0) labels.push_back(label);
    }
    return labels;
}

void add_class_menu(const Menu& menu) {
    QtSession& session = menu.session;
    const Menu classes = menu.add_menu({"classes", "&Classes"}, [&session](QMenu& list) {
        qDeleteAll(list.actions().mid(2));
        for (int label = 0; const std::string& name : session.frame().project.data->schema.classes) {
            QAction* action = list.addAction(plain_caption(to_qt(printable(name)).left(60)),
                                             session.sending(&ViewState::toggle_class, label));
            action->setCheckable(true);
            action->setChecked(std::ranges::count(session.frame().view.hidden_classes, label++) == 0);
        }
    });
    const auto shows_some = [](const Frame& frame) {
        const std::size_t shown = shown_classes(frame).size();
        return shown >= 2 && shown < frame.project.data->schema.classes.size();
    };
    classes.add({"train on shown classes", "&Train on the Shown Classes", {}, shows_some}, [&session] {
        session.edit("Train on the shown classes", with_classes, shown_classes(session.frame()));
        session.send(&Status::remark, "Training on the shown classes only. Undo brings the others back.");
    });
    classes->addSeparator();
}

/// Empty if the user cancels.
std::optional<ImageShape> ask_for_shape(const Menu& menu) {
    const Dataset& data = *menu.session.frame().project.data;
    if (const auto guess = guess_image_shape(data)) return guess;
    const int pixels = static_cast<int>(data.dimensions());
    QStringList shapes;
    int squarest = 0;
    for (int width = 1; width <= pixels; ++width) {
        if (pixels % width != 0) continue;
        if (width * width <= pixels) squarest = static_cast<int>(shapes.size());
        shapes << QString("%1 × %2").arg(width).arg(pixels / width);
    }
    bool chosen = false;
    const int width =
        QInputDialog::getItem(&menu.window, "Rows as Images", "The &width and height, in pixels:", shapes,
                              squarest, false, &chosen)
            .section(' ', 0, 0)
            .toInt();
    return chosen ? std::optional(ImageShape{width, pixels / width}) : std::nullopt;
}

void add_projection_items(const Menu& menu) {
    QtSession& session = menu.session;
    menu.add({"embedding",
              "&Embedding",
              {Qt::Key_U},
              [](const Frame& frame) { return frame.shown && can_embed(*frame.shown->placed); },
              &Frame::shows_embedding},
             [&session] {
                 session.send(&ViewState::choose_projection, session.frame().shows_embedding()
                                                                 ? ProjectionKind::slice
                                                                 : ProjectionKind::embedding);
             });
    const auto has_one_row = [](const Frame& frame) {
        return frame.shown_fit() && frame.can_show_3d() && frame.view.selection.size() == 1;
    };
    const auto is_close = [](const Frame& frame) { return frame.view.close_up_row != 0; };
    menu.add_switch({"close-up", "Close-up of t&he Selected Row", {Qt::Key_C}, has_one_row, is_close},
                    &ViewState::show_close_up);
    const auto is_wide = [](const Frame& frame) { return frame.project.data->dimensions() > 3; };
    const auto has_images = [](const Frame& frame) { return frame.view.image.has_value(); };
    menu.add({"images", "Ro&ws as Images", {}, is_wide, has_images}, [menu] {
        if (menu.session.frame().view.image) {
            menu.session.send(&ViewState::show_as_images, std::nullopt);
        } else if (const auto shape = ask_for_shape(menu)) {
            menu.session.send(&Files::show_as_images, *shape);
        }
    });
}

void add_viewpoints(const Menu& menu, ViewArea& views) {
    QtSession& session = menu.session;
    const std::array<std::pair<QString, Point3>, 4> directions{
        {{"Corner", usual_viewpoint}, {"Front", {0, -1, 0}}, {"Side", {1, 0, 0}}, {"Top", {0, 0, 1}}}};
    for (const auto& [name, direction] : directions)
        menu.add({"look from " + name.toLower(), "&" + name},
                 [&views, towards = direction] { views.volume().control().look_from(towards); });

    auto* clock = new QTimer(&views);
    QAction* turn = menu.add({"turn", "Turn S&lowly", {Qt::Key_T}}, [] {});
    turn->setCheckable(true);
    QObject::connect(turn, &QAction::toggled, clock,
                     [clock](bool on) { on ? clock->start(33) : clock->stop(); });
    QObject::connect(clock, &QTimer::timeout, turn, [&session, &views, turn] {
        session.frame().shows_3d() ? views.volume().control().turn(1.5) : turn->setChecked(false);
    });
    session.follow(changed::opened, turn, [turn] { turn->setChecked(false); });

    menu->addSeparator();
    for (const auto& [name, direction] : std::span(directions).subspan(1)) {
        menu.add({"plane facing " + name.toLower(), "Plane Facing the " + name},
                 [&session, normal = direction] {
                     session.send(&ViewState::move_plane, {true, session.frame().view.plane.origin, normal});
                 });
    }
}

void add_volume_items(const Menu& menu, ViewArea& views) {
    const Condition in_3d = &Frame::shows_3d;
    const auto has_depth = [](const Frame& frame) { return frame.shown && frame.can_show_3d(); };
    menu.add_switch({"cube", "&3D View", {Qt::Key_3}, has_depth, in_3d}, &ViewState::set_three_d)
        ->setIconText("3D");
    menu.add_switch({"plane",
                     "Slice &Plane",
                     {Qt::Key_S},
                     {},
                     [](const Frame& frame) { return frame.view.plane.shown; },
                     in_3d},
                    &ViewState::show_plane);
    menu.add_switch({"beside",
                     "Map &Beside",
                     {QKeySequence("Shift+S")},
                     {},
                     [](const Frame& frame) { return frame.view.map_beside; },
                     in_3d},
                    &ViewState::show_map_beside);
    add_viewpoints(menu.add_menu({.name = "viewpoint", .text = "&Viewpoint", .visible = in_3d}), views);
    const Menu cutaways = menu.add_menu({.name = "cut away", .text = "Cut &Away", .visible = in_3d});
    for (const auto& [text, kind] : {std::pair{"&Automatically", Cutaway::automatic},
                                     {"&Nothing", Cutaway::none},
                                     {"A &Corner", Cutaway::corner},
                                     {"At the &Plane", Cutaway::plane}}) {
        const auto is_chosen = [own = kind](const Frame& frame) { return frame.view.cutaway == own; };
        cutaways.add({"cut " + QString(text).remove('&').toLower(), text, {}, {}, is_chosen},
                     menu.session.sending(&ViewState::cut_away, kind));
    }
}

void add_comparison_items(const Menu& menu) {
    QtSession& session = menu.session;
    const Menu methods = menu.add_menu({"methods", "Methods to Compare"});
    methods->setToolTipsVisible(true);
    for (const Method method : all_methods) {
        methods.add({.name = "compare " + to_qt(method_name(method)),
                     .text = to_qt(method_title(method)),
                     .checked = [method](const Frame& frame) { return frame.view.methods.contains(method); },
                     .tip = to_qt(method_spec(method).help)},
                    session.sending(&ViewState::toggle_method, method));
    }
    const auto compares = [](Comparison kind) {
        return [kind](const Frame& frame) { return frame.view.comparison == kind; };
    };
    menu.add_switch({"side-by-side",
                     "All &Methods Side by Side",
                     {Qt::Key_4},
                     has_shown_model,
                     compares(Comparison::methods)},
                    &ViewState::show_methods_side_by_side);
    menu.add(
        {"pin", "Pi&n This Result to Compare", {Qt::Key_2}, has_shown_model, compares(Comparison::pinned)},
        [&session] {
            if (session.frame().view.comparison == Comparison::pinned) {
                session.send(&ViewState::show_pinned_result, false);
            } else {
                session.send(&RunLog::pin, session.frame().shown);
            }
        });
    menu.add({.name = "emphasis",
              .text = "Show What Sliders and Sta&ges Change",
              .checked = &Frame::emphasises_changes},
             [&session] { session.emphasise_changes(!session.frame().emphasises_changes); });
}

}  // namespace

void add_view_items(const Menu& menu, ViewArea& views) {
    menu.add({"zoom in", "Zoom &In", {QKeySequence::ZoomIn, QKeySequence("Ctrl+=")}},
             [&views] { views.zoom(1.25); });
    menu.add({"zoom out", "Zoom &Out", {QKeySequence::ZoomOut}}, [&views] { views.zoom(0.8); });
    menu.add({"fit", "&Fit the Data", {Qt::Key_F, QKeySequence("Ctrl+0")}}, [&views] { views.fit(); });
    add_class_menu(menu);
    menu->addSeparator();
    add_projection_items(menu);
    add_volume_items(menu, views);
    menu->addSeparator();
    add_comparison_items(menu);
}

}  // namespace plml
