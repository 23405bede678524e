#include "ui/commands/label_drop_down.h"

#include "core/base/text.h"
#include "ui/style/look.h"
#include "ui/widgets/widgets.h"

#include <QComboBox>

namespace plml {

QWidget* label_drop_down(Workspace& workspace, FileCommands& files) {
    auto* box = new QComboBox;
    box->setObjectName("label column");
    box->setAccessibleName("Label column");
    box->setToolTip("The column whose classes are learned.");
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    ignore_wheel_unless_focused(box);
    auto* line = new QWidget;
    auto* layout = new QHBoxLayout(line);
    layout->setContentsMargins(0, 3, 0, 3);
    layout->addWidget(new QLabel("Label"));
    layout->addWidget(box, 1);

    const auto refresh = [&workspace, &files, box, line] {
        const Project& project = workspace.document.project();
        const std::string& label = project.data->schema.label;
        std::vector<std::string> names = project.source.label_choices;
        if (std::ranges::count(names, label) == 0) names.insert(names.begin(), label);
        box->clear();
        for (const std::string& name : names) box->addItem(to_qt(name), true);
        box->addItem("Another column…", false);
        box->setCurrentIndex(static_cast<int>(std::ranges::find(names, label) - names.begin()));
        box->setEnabled(files.can_read_again());
        // Generated and painted points have no other column.
        line->setVisible(!project.source.example && !project.data->schema.source_columns.empty());
    };
    QObject::connect(&workspace.document, &Document::project_changed, line, refresh);
    QObject::connect(&files, &FileCommands::source_changed, line, refresh);
    QObject::connect(box, &QComboBox::activated, line, [&workspace, &files, box, refresh](int index) {
        const std::string name = box->itemText(index).toStdString();
        if (!box->itemData(index).toBool()) {
            files.show_import_options();
        } else if (name != workspace.document.project().data->schema.label) {
            files.accept("Change the Label", {.remedy = Remedy::take_as_label, .subjects = {name}});
        }
        refresh();
    });
    line->hide();
    return line;
}

}  // namespace plml
