#include "ui/settings/settings_panel.h"

#include "core/base/text.h"
#include "ui/settings/setting_controls.h"

#include <QComboBox>

namespace plml {
namespace {

bool is_for_rare_classes(const SettingSpec& spec) {
    return spec.name == "class-weight" || spec.name == "threshold";
}

bool minds_rare_classes(const Project& project) {
    const std::vector<int> sizes = project.data->class_sizes();
    // On a canvas, the class that is painted last is only unfinished.
    const bool uneven =
        !is_painted(*project.data) && !sizes.empty() && 2 * std::ranges::min(sizes) < std::ranges::max(sizes);
    return uneven || project.settings.class_weight != ClassWeight::none || project.settings.threshold > 0;
}

}  // namespace

SettingSpec points_spec() {
    return {.name = "points",
            .title = "Points",
            .help = "How many training points the example has.",
            .whole = true,
            .allowed = {2, 200'000},
            .slider = {20, 20'000},
            .logarithmic = true};
}

SettingSpec noise_spec() {
    return {.name = "noise",
            .title = "Noise",
            .help = "How far the example's points stray from their pattern.",
            .allowed = {0, 1000},
            .slider = {0.001, 1},
            .logarithmic = true};
}

SettingSpec holdout_spec() {
    return {.name = "holdout",
            .title = "Held-out share",
            .help = "The share of each class that is kept out of training, to score on.",
            .allowed = {0, 0.95},
            .slider = {0, 0.5}};
}

SettingsPanel::SettingsPanel(QtSession& session) : SessionWidget(session) {
    QVBoxLayout* layout = column_of({data_section()}, {6, 0, 8, 4}, 0);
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

    session.follow(changed::project, this, &SettingsPanel::refresh);
    refresh();
}

void SettingsPanel::add_below_name(QWidget* widget) {
    auto* column = static_cast<QBoxLayout*>(summary_->parentWidget()->layout());
    column->insertWidget(column->indexOf(summary_) + 1, widget);
    setTabOrder(points_->previousInFocusChain(), widget->findChild<QComboBox*>());
}

QWidget* SettingsPanel::add_control(const SettingSpec& spec, QWidget* section) {
    QWidget* control = setting_control(session_, spec);
    if (auto* row = qobject_cast<SliderRow*>(control)) sliders_.emplace_back(&spec, row);
    controls_[section].emplace_back(&spec, control);
    return control;
}

Project SettingsPanel::redrawn(const std::function<void(ExampleChoice&)>& change) const {
    const Project& old = frame().project;
    if (!old.source.example) return old;
    ExampleChoice example = *old.source.example;
    change(example);
    return with_example(old, example);
}

QWidget* SettingsPanel::data_section() {
    auto* section = new Section("Data");
    summary_ = plain_label({}, true);
    points_ = editing_row(session_, points_spec(), [this](double value) {
        return redrawn([&](ExampleChoice& example) { example.points = static_cast<int>(value); });
    });
    noise_ = editing_row(session_, noise_spec(), [this](double value) {
        return redrawn([&](ExampleChoice& example) { example.noise = value; });
    });
    holdout_ = editing_row(session_, holdout_spec(),
                           [this](double value) { return with_holdout(frame().project, value); });
    test_file_ = named("test file", plain_label());
    QToolButton* remove = icon_button("close", "Stop using the test file",
                                      [this] { session_.edit("Remove the test file", without_test_file); });
    QWidget* test_file_row = holding(row_of({{test_file_, 1}, remove}, {}));
    for (QWidget* widget :
         std::initializer_list<QWidget*>{summary_, points_, noise_, holdout_, test_file_row})
        section->add(widget);
    for (const SettingSpec& spec : setting_specs()) {
        if (spec.placement == Placement::with_the_data) section->add(add_control(spec, section));
    }
    return section;
}

void SettingsPanel::refresh() {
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
    if (const bool minds = minds_rare_classes(project); !std::exchange(minded_rare_classes_, minds) && minds)
        rare_classes_->set_open(true);
    points_->setVisible(generated);
    noise_->setVisible(generated);
    if (const auto& example = project.source.example) {
        const ExampleChoice usual = usual_example(example->name);
        points_->show_value(example->points, usual.points);
        noise_->show_value(example->noise, usual.noise);
    }
    // An example draws fresh points to score on, and painted points always train.
    const bool has_file_rows = dataset.size() > 0 && dataset.row_numbers.front() > 0;
    const Path& test_path = project.source.test_path;
    holdout_->setVisible(has_file_rows && test_path.empty() && !(project.source.example && project.test));
    test_file_->setText(to_qt("Scored on " + printable(path_text(test_path.filename()))));
    test_file_->parentWidget()->setVisible(!test_path.empty());
    holdout_->show_value(project.holdout, project.test ? 0 : usual_holdout);
    release_anchors_->setText("Release " + to_qt(counted(project.pinned_anchors.rows(), "pinned anchor")));
    release_anchors_->setVisible(project.pinned_anchors.rows() > 0);
}

}  // namespace plml
