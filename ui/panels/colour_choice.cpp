#include "ui/panels/colour_choice.h"

#include "core/base/text.h"
#include "core/data/columns.h"
#include "ui/widgets/widgets.h"

namespace plml {

QComboBox* colour_choice(Workspace& workspace) {
    constexpr int first_column = static_cast<int>(Colouring::By::column);
    QComboBox* box = narrow_box("Colour by");
    ignore_wheel_unless_focused(box);
    // In the order of `Colouring::By`.
    box->addItems({"Colour by class", "Colour by right or wrong", "Colour by anchor weight"});
    Document& document = workspace.document;
    const auto columns = std::make_shared<std::vector<std::string>>();
    const auto show_choice = [box, columns, &document] {
        const Colouring& colouring = document.view().colouring;
        const auto column = std::ranges::find(*columns, colouring.column);
        if (colouring.by != Colouring::By::column) {
            box->setCurrentIndex(static_cast<int>(colouring.by));
        } else {
            box->setCurrentIndex(
                column == columns->end() ? 0 : first_column + static_cast<int>(column - columns->begin()));
        }
    };
    QObject::connect(&document, &Document::view_changed, box, show_choice);
    QObject::connect(&document, &Document::project_changed, box, [box, columns, &document] {
        std::vector<std::string> names;
        for (const Column& column : columns_of(document.project().data->schema)) names.push_back(column.name);
        if (std::exchange(*columns, names) == names) return;
        while (box->count() > first_column) box->removeItem(box->count() - 1);
        for (const std::string& name : names) box->addItem("Colour by " + to_qt(printable(name)));
    });
    QObject::connect(box, &QComboBox::activated, box, [columns, &document](int choice) {
        document.change_view(&ViewState::colour_points,
                             choice < first_column
                                 ? Colouring{static_cast<Colouring::By>(choice)}
                                 : Colouring{Colouring::By::column, columns->at(choice - first_column)});
    });
    return box;
}

}  // namespace plml
