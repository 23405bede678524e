#include "ui/settings/settings_panel.h"

#include "core/base/text.h"
#include "core/project/project.h"
#include "ui/kit/widgets.h"
#include "ui/settings/slider_curves.h"

#include <QComboBox>
#include <QPushButton>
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
    QComboBox* box =
        named(to_qt(spec.name), drop_down(to_qt(spec.title), {}, [&session, &spec](int choice) {
                  session.send(&Document::edit_settings, "Change " + std::string(spec.title),
                               [&](Settings& settings) { settings = with_value(settings, spec, choice); });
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

bool is_for_rare_classes(const SettingSpec& spec) {
    return spec.name == "class-weight" || spec.name == "threshold";
}

bool minds_rare_classes(const Project& project) {
    const std::vector<int> sizes = project.data->class_sizes();
    // On a canvas, the class that is painted last is only unfinished.
    const bool uneven =
        !is_painted(*project.data) && !sizes.empty() && 2 * std::ranges::min(sizes) < std::ranges::max(sizes);
    return uneven || !project.settings.own_class_weights.empty() ||
           project.settings.class_weight != ClassWeight::none || project.settings.threshold > 0;
}

/// The data and every setting, in the order of the stages.
class SettingsPanel final : public SessionWidget {
public:
    SettingsPanel(QtSession& session, QWidget* below_name) : SessionWidget(session) {
        QVBoxLayout* layout = column_of({data_section(below_name)}, {6, 0, 8, 4}, 0);
        setLayout(layout);
        const auto add_section = [&](const QString& title, Placement placement, Stage first, Stage last) {
            auto* section = new Section(title, placement != Placement::advanced);
            for (const SettingSpec& spec : setting_specs()) {
                if (spec.placement == placement && spec.stage >= first && spec.stage <= last &&
                    !is_for_rare_classes(spec))
                    section->add(add_control(spec, section));
            }
            layout->addWidget(section);
            return section;
        };
        release_anchors_ = push_button({}, [&session] {
            session.edit("Release the anchors", [](Project project) {
                project.pinned_anchors = Matrix();
                return project;
            });
        });
        release_anchors_->setToolTip("Let k-means place all the anchors again.");
        constexpr Placement usual = Placement::with_its_stage;
        add_section("1  Anchors", usual, Stage::space, Stage::anchors)->add(release_anchors_);
        add_section("2  Weights", usual, Stage::graph, Stage::weights);
        add_section("3  Metrics", usual, Stage::triplets, Stage::metrics);
        add_section("4  Vote", usual, Stage::vote, Stage::vote);
        layout->addWidget(rare_classes_ = new Section("Rare classes", false));
        for (const SettingSpec& spec : setting_specs()) {
            if (is_for_rare_classes(spec)) rare_classes_->add(add_control(spec, rare_classes_));
        }
        add_section("Advanced", Placement::advanced, Stage::space, Stage::vote);
        layout->addStretch();
        add_slider_curves(session, *this);

        session.follow(changed::project, this, &SettingsPanel::refresh);
        refresh();
    }

private:
    QWidget* add_control(const SettingSpec& spec, QWidget* section) {
        QWidget* control = setting_control(session_, spec);
        controls_[section].emplace_back(&spec, control);
        return control;
    }

    QWidget* data_section(QWidget* below_name) {
        auto* section = new Section("Data");
        summary_ = plain_label({}, true);
        section->add(summary_);
        section->add(below_name);
        for (const Slider& slider : sliders()) {
            if (slider.group == Slider::Group::data)
                section->add(data_rows_.emplace_back(editing_row(session_, slider)));
        }
        test_file_ = named("test file", plain_label());
        QToolButton* remove = icon_button("close", "Stop using the test file", [this] {
            session_.edit("Remove the test file", without_test_file);
        });
        section->add(holding(row_of({{test_file_, 1}, remove}, {})));
        for (const SettingSpec& spec : setting_specs()) {
            if (spec.placement == Placement::with_the_data) section->add(add_control(spec, section));
        }
        return section;
    }

    void refresh() {
        const Project& project = frame().project;
        const Dataset& dataset = *project.data;
        const bool generated = project.source.example && !project.source.edited;
        summary_->setText(to_qt(printable(project.source.title) + ": " +
                                (dataset.size() > 0 ? size_text(dataset) : "no points yet")));
        summary_->setVisible(!generated);
        for (const auto& [section, controls] : controls_) {
            bool any = false;
            for (const auto& [spec, control] : controls) {
                const bool applies = setting_applies(*spec, project.settings.method) &&
                                     (spec->name != "threshold" || dataset.schema.classes.size() == 2);
                control->setVisible(applies);
                any = any || applies;
            }
            section->setVisible(any);
        }
        if (const bool minds = minds_rare_classes(project);
            !std::exchange(minded_rare_classes_, minds) && minds)
            rare_classes_->set_open(true);
        for (SliderRow* row : data_rows_) show_slider(*row, frame());
        const Path& test_path = project.source.test_path;
        test_file_->setText(to_qt("Scored on " + printable(path_text(test_path.filename()))));
        test_file_->parentWidget()->setVisible(!test_path.empty());

        release_anchors_->setText("Release " +
                                  to_qt(counted(project.pinned_anchors.rows(), "pinned anchor")));
        release_anchors_->setVisible(project.pinned_anchors.rows() > 0);
    }

    QLabel* summary_ = nullptr;
    QLabel* test_file_ = nullptr;
    std::vector<SliderRow*> data_rows_;
    /// By their section.
    std::map<QWidget*, std::vector<std::pair<const SettingSpec*, QWidget*>>> controls_;
    QPushButton* release_anchors_ = nullptr;
    Section* rare_classes_ = nullptr;
    bool minded_rare_classes_ = false;
};

}  // namespace

SliderRow* editing_row(QtSession& session, const Slider& slider) {
    auto* row = new SliderRow(slider.spec);
    const auto gesture = std::make_shared<Token>();
    QObject::connect(row, &SliderRow::drag_started, row,
                     [&session, &slider, gesture] { *gesture = session.begin_gesture(slider.setting()); });
    QObject::connect(row, &SliderRow::drag_ended, row, [gesture] { *gesture = nullptr; });
    QObject::connect(row, &SliderRow::chosen, row,
                     [&session, &slider](double value) { slider.set(session, value); });
    QObject::connect(row, &SliderRow::refused, row,
                     [&session](const QString& why) { session.send(&Status::remark, why.toStdString()); });
    QObject::connect(row, &SliderRow::hovered, row, [&session, row](bool inside) {
        emit session.setting_hovered(inside ? row->objectName() : QString());
    });
    return row;
}

void show_slider(SliderRow& row, const Frame& frame) {
    const auto values = slider_named(row.spec().name).values(frame);
    row.setVisible(values.has_value());
    if (values) row.show_value(values->now, values->usual);
}

QWidget* setting_control(QtSession& session, const SettingSpec& spec) {
    if (!spec.choices.empty()) return choice_control(session, spec);
    SliderRow* row = editing_row(session, slider_named(spec.name));
    follow_setting(session, spec, row, [row, &spec, &session](double value) {
        row->show_value(value, spec.get(default_settings(session.frame().project)));
    });
    return row;
}

QWidget* settings_panel(QtSession& session, QWidget* below_name) {
    return new SettingsPanel(session, below_name);
}

}  // namespace plml
