#include "ui/tools/toolbox.h"

#include "core/base/text.h"
#include "core/project/edits.h"
#include "ui/kit/drawing_painter.h"
#include "ui/kit/widgets.h"

#include <QActionGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSlider>
#include <QToolButton>

namespace plml {
namespace {

constexpr int classes_as_buttons = 6;

QSlider* short_slider(const QString& name, int low, int high) {
    auto* slider = named(name, new QSlider(Qt::Horizontal));
    slider->setAccessibleName(name);
    slider->setToolTip(name);
    slider->setRange(low, high);
    slider->setFixedWidth(110);
    return slider;
}

/// Above the view: how to use the tool in hand, and its class, size or warp.
class ToolOptions final : public SessionWidget {
public:
    ToolOptions(QtSession& session, QtToolbox& toolbox) : SessionWidget(session), toolbox_(toolbox) {
        QWidget* sizing = holding(row_of({new QLabel("Size"), size_}, {}, 3));
        sparse_->setToolTip("Spray few points, so that gaps are left for a metric to bridge.");
        setLayout(row_of({{hint_, 1}, class_controls(), sizing, sparse_, warp_controls()}, {8, 2, 8, 2}));
        setFixedHeight(morph_->sizeHint().height() + 6);
        connect(size_, &QSlider::valueChanged, this, [this](int radius) {
            toolbox_.set_brush(
                {toolbox_.brush().label, static_cast<double>(radius), toolbox_.brush().sparse});
        });
        connect(sparse_, &QCheckBox::clicked, this, [this](bool on) {
            toolbox_.set_brush({toolbox_.brush().label, toolbox_.brush().radius, on});
        });
        connect(&toolbox, &QtToolbox::tool_changed, this, &ToolOptions::refresh);
        session.follow(changed::shown | changed::style | changed::view | changed::project | changed::gesture,
                       this, &ToolOptions::refresh);

        refresh();
    }

private:
    QWidget* class_controls() {
        palette_ = row_of({}, {}, 3);
        const auto choose = [this](int label) {
            toolbox_.set_brush({label, toolbox_.brush().radius, toolbox_.brush().sparse});
        };
        for (int label = 0; label < classes_as_buttons; ++label) {
            QToolButton* button = class_buttons_.emplace_back(new QToolButton);
            button->setObjectName(QString("class %1").arg(label));
            button->setCheckable(true);
            button->setAutoRaise(true);
            button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
            connect(button, &QToolButton::clicked, this, [choose, label] { choose(label); });
            palette_->addWidget(button);
        }
        palette_->addWidget(more_classes_ = drop_down("Class to paint", {}, choose));
        const auto add_class = [this, choose] {
            session_.edit("Add a class", with_class_added);
            choose(static_cast<int>(frame().project.data->schema.classes.size()) - 1);
        };
        palette_->addWidget(named("add class", icon_button("add", "Add a class", add_class)));
        return holding(palette_);
    }

    QWidget* warp_controls() {
        const auto morph = [this] { toolbox_.morph(); };
        morph_ =
            named("morph", push_button("Warp", morph,
                                       "Stretch the map until the probe's ellipse is a circle: the space as "
                                       "that point sees it. Press again to go back."));
        warp_ = short_slider("Warp", 0, 100);
        connect(warp_, &QSlider::valueChanged, this,
                [this](int value) { session_.send(&ViewState::set_warp, value / 100.0); });
        return holding(row_of({morph_, warp_}, {}, 3));
    }

    void refresh() {
        if (frame().in_gesture) return;
        const ToolSpec& spec = toolbox_.spec();
        const ViewState& view = frame().view;
        const bool close_up = frame().shows_close_up();
        setVisible(spec.kind != ToolKind::select || view.warp > 0 || close_up);
        hint_->setText(close_up && spec.kind == ToolKind::select ? "Escape leaves the close-up."
                                                                 : to_qt(spec.hint));
        palette_->parentWidget()->setVisible(spec.uses_class);
        if (spec.uses_class) refresh_classes();
        sparse_->setVisible(spec.kind == ToolKind::brush);
        sparse_->setChecked(toolbox_.brush().sparse);
        const QSignalBlocker quiet_size(size_);
        const QSignalBlocker quiet_warp(warp_);
        size_->parentWidget()->setVisible(toolbox_.tool().radius() > 0);
        size_->setValue(static_cast<int>(toolbox_.brush().radius));
        warp_->parentWidget()->setVisible(toolbox_.offers_warp());
        warp_->parentWidget()->setEnabled(!view.probe.empty() || close_up);
        warp_->setValue(qRound(100 * view.warp));
    }

    void refresh_classes() {
        const std::vector<std::string>& names = frame().project.data->schema.classes;
        const int count = static_cast<int>(names.size());
        const int chosen = std::min(toolbox_.brush().label, count - 1);
        const auto name = [&](int label) {
            return fontMetrics().elidedText(to_qt(printable(names[label])), Qt::ElideRight, 60);
        };
        for (int label = 0; label < classes_as_buttons; ++label) {
            QToolButton* button = class_buttons_[label];
            button->setVisible(label < count && count <= classes_as_buttons);
            if (label >= count) continue;
            button->setIcon(class_icon(session_.style(), label));
            button->setText(plain_caption(name(label)));
            button->setChecked(label == chosen);
        }
        more_classes_->setVisible(count > classes_as_buttons);
        more_classes_->clear();
        for (int label = 0; label < count && count > classes_as_buttons; ++label)
            more_classes_->addItem(class_icon(session_.style(), label), name(label));
        more_classes_->setCurrentIndex(chosen);
    }

    QtToolbox& toolbox_;
    QLabel* hint_ = line_label(true);
    QHBoxLayout* palette_ = nullptr;
    QComboBox* more_classes_ = nullptr;
    std::vector<QToolButton*> class_buttons_;
    QSlider* size_ = short_slider("Brush size", 2, 80);
    QCheckBox* sparse_ = named("sparse", new QCheckBox("Sparse"));
    QSlider* warp_ = nullptr;
    QPushButton* morph_ = nullptr;
};

}  // namespace

QtToolbox::QtToolbox(QtSession& session) : Toolbox(session) {
    on_change = [this] { emit tool_changed(); };
    connect(&session, &QtSession::frame_changed, this, [this](unsigned parts) { follow(parts); });
}

void QtToolbox::add_to(const Menu& menu) {
    auto* group = new QActionGroup(this);
    for (const ToolSpec& spec : tool_specs()) {
        const auto usable = [this, &spec](const Frame&) { return can_use(spec.kind); };
        QAction* action = menu.add({to_qt(spec.name), to_qt(spec.title), {to_qt(spec.key)}, usable},
                                   [this, &spec] { choose(spec.kind); });
        group->addAction(action)->setCheckable(true);
        if (spec.paints)
            action->setToolTip(action->toolTip() +
                               "\nFor data with two columns, or with three on the slice plane.");
        connect(this, &QtToolbox::tool_changed, action,
                [this, action, &spec] { action->setChecked(kind() == spec.kind); });
    }
}

QWidget* tool_options(QtSession& session, QtToolbox& toolbox) {
    return new ToolOptions(session, toolbox);
}

}  // namespace plml
