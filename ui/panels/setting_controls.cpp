#include "ui/panels/setting_controls.h"

#include "core/project/defaults.h"

#include <QComboBox>
#include <QStandardItemModel>

namespace plml {
namespace {

void follow_setting(Document& document, const SettingSpec& spec, QWidget* control,
                    const std::function<void(double)>& show) {
    const auto refresh = [&document, &spec, control, show] {
        const Settings& settings = document.project().settings;
        show(spec.get(settings));
        control->setEnabled(setting_applies(spec, settings.method));
    };
    QObject::connect(&document, &Document::project_changed, control, refresh);
    refresh();
}

QWidget* choice_control(Document& document, const SettingSpec& spec) {
    auto* box = new QComboBox;
    box->setObjectName(to_qt(spec.name));
    box->setAccessibleName(to_qt(spec.title));
    for (const std::string_view choice : spec.choices)
        box->addItem(to_qt(spec.name == "method" ? method_title(static_cast<Method>(box->count())) : choice));
    // Unit rows put flat data on a circle, so that choice is for the command line.
    if (spec.name == "scale")
        static_cast<QStandardItemModel*>(box->model())
            ->item(static_cast<int>(Scaling::unit))
            ->setEnabled(false);
    ignore_wheel_unless_focused(box);
    QObject::connect(box, &QComboBox::activated, box, [&document, &spec](int choice) {
        document.edit_settings("Change " + to_qt(spec.title),
                               [&](Settings& settings) { spec.set(settings, choice); });
    });
    auto* line = new QWidget;
    line->setToolTip(plain_tooltip(to_qt(spec.help)));
    auto* layout = new QHBoxLayout(line);
    layout->setContentsMargins(0, 2, 0, 2);
    layout->addWidget(new QLabel(to_qt(spec.title)), 1);
    layout->addWidget(box);
    follow_setting(document, spec, line,
                   [box](double value) { box->setCurrentIndex(static_cast<int>(value)); });
    return line;
}

}  // namespace

SliderRow* editing_row(Workspace& workspace, const SettingSpec& spec,
                       const std::function<Project(double)>& edited) {
    auto* row = new SliderRow(spec);
    Document& document = workspace.document;
    QObject::connect(row, &SliderRow::drag_started, &document, &Document::begin_gesture);
    QObject::connect(row, &SliderRow::drag_ended, &document, &Document::end_gesture);
    QObject::connect(row, &SliderRow::chosen, row, [&document, row, edited](double value) {
        document.edit("Change " + to_qt(row->spec().title), [&](const Project&) { return edited(value); });
    });
    QObject::connect(row, &SliderRow::refused, &workspace, &Workspace::remarked);
    QObject::connect(row, &SliderRow::hovered, row, [&workspace, row](bool inside) {
        emit workspace.setting_hovered(inside ? row->objectName() : QString());
    });
    return row;
}

QWidget* setting_control(Workspace& workspace, const SettingSpec& spec) {
    Document& document = workspace.document;
    if (!spec.choices.empty()) return choice_control(document, spec);
    SliderRow* row = editing_row(workspace, spec, [&document, &spec](double value) {
        return with_settings(document.project(), with_value(document.project().settings, spec, value));
    });
    QObject::connect(row, &SliderRow::drag_started, row,
                     [&workspace, &spec] { workspace.hold_setting(&spec); });
    follow_setting(document, spec, row, [row, &spec, &document](double value) {
        row->show_value(value, spec.get(default_settings(document.project())));
    });
    return row;
}

}  // namespace plml
