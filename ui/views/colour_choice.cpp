#include "ui/views/colour_choice.h"

#include "core/base/text.h"
#include "core/data/columns.h"
#include "ui/kit/widgets.h"

namespace plml {

QComboBox* colour_choice(QtSession& session) {
    constexpr int first_column = static_cast<int>(Colouring::By::column);
    const auto columns = std::make_shared<std::vector<std::string>>();
    const auto choose = [columns, &session](int choice) {
        session.send(&ViewState::colour_points,
                     choice < first_column
                         ? Colouring{static_cast<Colouring::By>(choice)}
                         : Colouring{Colouring::By::column, columns->at(choice - first_column)});
    };
    // In the order of `Colouring::By`.
    QComboBox* box = narrow_drop_down(
        "Colour by", {"Colour by class", "Colour by right or wrong", "Colour by anchor weight"}, choose);
    ignore_wheel_unless_focused(box);
    const auto show_choice = [box, columns, &session] {
        const Colouring& colouring = session.frame().view.colouring;
        const auto column = std::ranges::find(*columns, colouring.column);
        if (colouring.by != Colouring::By::column) {
            box->setCurrentIndex(static_cast<int>(colouring.by));
        } else {
            box->setCurrentIndex(
                column == columns->end() ? 0 : first_column + static_cast<int>(column - columns->begin()));
        }
    };

    session.follow(changed::project, box, [box, columns, &session] {
        std::vector<std::string> names;
        for (const Column& column : columns_of(session.frame().project.data->schema))
            names.push_back(column.name);
        if (std::exchange(*columns, names) == names) return;
        while (box->count() > first_column) box->removeItem(box->count() - 1);
        for (const std::string& name : names) box->addItem("Colour by " + to_qt(printable(name)));
    });
    session.follow(changed::view, box, show_choice);
    return box;
}

}  // namespace plml
