#include "ui/settings/setting_controls.h"

#include "core/project/defaults.h"
#include "ui/kit/widgets.h"

#include <QComboBox>
#include <QStandardItemModel>

namespace plml {
namespace {

void follow_setting(QtSession& session, const SettingSpec& spec, QWidget* control,
                    const std::function<void(double)>& show) {
    const auto refresh = [&session, &spec, control, show] {
        const Settings& settings = session.frame().project.settings;
        show(spec.get(settings));
        control->setEnabled(setting_applies(spec, settings.method));
    };
    session.follow(changed::project, control, refresh);
    refresh();
}

QWidget* choice_control(QtSession& session, const SettingSpec& spec) {
    QComboBox* box = named(to_qt(spec.name), drop_down(to_qt(spec.title), {}, [&session, &spec](int choice) {
                               session.send(&Document::edit_settings, "Change " + std::string(spec.title),
                                            [&](Settings& settings) { spec.set(settings, choice); });
                           }));
    for (const std::string_view choice : spec.choices)
        box->addItem(to_qt(spec.name == "method" ? method_title(static_cast<Method>(box->count())) : choice));
    // Unit rows put flat data on a circle, so that choice is for the command line.
    if (spec.name == "scale")
        static_cast<QStandardItemModel*>(box->model())
            ->item(static_cast<int>(Scaling::unit))
            ->setEnabled(false);
    ignore_wheel_unless_focused(box);
    QWidget* line = holding(row_of({{new QLabel(to_qt(spec.title)), 1}, box}, {0, 2, 0, 2}));
    line->setToolTip(plain_tooltip(to_qt(spec.help)));
    follow_setting(session, spec, line,
                   [box](double value) { box->setCurrentIndex(static_cast<int>(value)); });
    return line;
}

}  // namespace

SliderRow* editing_row(QtSession& session, const SettingSpec& spec,
                       const std::function<Project(double)>& edited, const SettingSpec* emphasised) {
    auto* row = new SliderRow(spec);
    const auto gesture = std::make_shared<Token>();
    QObject::connect(row, &SliderRow::drag_started, row,
                     [&session, gesture, emphasised] { *gesture = session.begin_gesture(emphasised); });
    QObject::connect(row, &SliderRow::drag_ended, row, [gesture] { gesture->reset(); });
    QObject::connect(row, &SliderRow::chosen, row, [&session, row, edited](double value) {
        session.edit("Change " + std::string(row->spec().title),
                     [&](const Project&) { return edited(value); });
    });
    QObject::connect(row, &SliderRow::refused, row,
                     [&session](const QString& why) { session.send(&Status::remark, why.toStdString()); });
    QObject::connect(row, &SliderRow::hovered, row, [&session, row](bool inside) {
        emit session.setting_hovered(inside ? row->objectName() : QString());
    });
    return row;
}

QWidget* setting_control(QtSession& session, const SettingSpec& spec) {
    if (!spec.choices.empty()) return choice_control(session, spec);
    SliderRow* row = editing_row(
        session, spec,
        [&session, &spec](double value) {
            return with_settings(session.frame().project,
                                 with_value(session.frame().project.settings, spec, value));
        },
        &spec);
    follow_setting(session, spec, row, [row, &spec, &session](double value) {
        row->show_value(value, spec.get(default_settings(session.frame().project)));
    });
    return row;
}

}  // namespace plml
