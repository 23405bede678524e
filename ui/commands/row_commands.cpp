#include "ui/commands/row_commands.h"

#include "core/base/text.h"
#include "core/project/edits.h"
#include "core/scene/view_projection.h"

#include <QInputDialog>

namespace plml {

namespace {

std::vector<int> shown_classes(const Document& document) {
    std::vector<int> labels;
    for (int label = 0; label < std::ssize(document.project().data->schema.classes); ++label) {
        if (std::ranges::count(document.view().hidden_classes, label) == 0) labels.push_back(label);
    }
    return labels;
}

/// Empty if the user cancels.
std::optional<ImageShape> ask_for_shape(const Shell& shell) {
    const Dataset& data = *shell.workspace.document.project().data;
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
        QInputDialog::getItem(&shell.window, "Rows as Images", "The &width and height, in pixels:", shapes,
                              squarest, false, &chosen)
            .section(' ', 0, 0)
            .toInt();
    return chosen ? std::optional(ImageShape{width, pixels / width}) : std::nullopt;
}

}  // namespace

void show_rows_as_images(Workspace& workspace, ImageShape shape) {
    Document& document = workspace.document;
    document.change_view(&ViewState::show_as_images, shape);
    const Scaling scale = document.project().settings.scale;
    const bool rescales = scale == Scaling::standard || scale == Scaling::automatic;
    if (rescales)
        document.edit_settings("Scale the pixels alike",
                               [](Settings& settings) { settings.scale = Scaling::uniform; });
    emit workspace.remarked(QString("Hover over a row, or zoom in, to see its picture.") +
                            (rescales ? " All pixels are now scaled alike." : ""));
}

void add_projection_commands(const Shell& shell, QMenu& menu) {
    Workspace& workspace = shell.workspace;
    Document& document = workspace.document;
    QAction* embedding = add_command(shell, menu, {"embedding", "&Embedding", {Qt::Key_U}}, [&workspace] {
        workspace.document.change_view(&ViewState::choose_projection, workspace.shows_embedding()
                                                                          ? ProjectionKind::slice
                                                                          : ProjectionKind::embedding);
    });
    check_when(shell, embedding, [&workspace] { return workspace.shows_embedding(); });
    enable_when(shell, embedding,
                [&workspace] { return workspace.shown() && can_embed(*workspace.shown()->placed); });

    QAction* close_up = add_view_switch(
        shell, menu, {"close-up", "Close-up of t&he Selected Row", {Qt::Key_C}},
        [](const ViewState& view) { return view.close_up_row != 0; }, &ViewState::show_close_up);
    enable_when(shell, close_up, [&workspace] {
        return workspace.shown_fit() && workspace.can_show_3d() &&
               workspace.document.view().selection.size() == 1;
    });

    QAction* images = add_command(shell, menu, {"images", "Ro&ws as Images"}, [shell, &document] {
        if (document.view().image) {
            document.change_view(&ViewState::show_as_images, std::nullopt);
        } else if (const auto shape = ask_for_shape(shell)) {
            show_rows_as_images(shell.workspace, *shape);
        }
    });
    check_when(shell, images, [&document] { return document.view().image.has_value(); });
    enable_when(shell, images, [&document] { return document.project().data->dimensions() > 3; });
}

void add_class_menu(const Shell& shell, QMenu& menu) {
    QMenu* classes = menu.addMenu("&Classes");
    Document& document = shell.workspace.document;
    QAction* train = add_command(
        shell, *classes, {"train on shown classes", "&Train on the Shown Classes"}, [shell, &document] {
            document.edit("Train on the shown classes", with_classes, shown_classes(document));
            emit shell.workspace.remarked("Training on the shown classes only. Undo brings the others back.");
        });
    enable_when(shell, train, [&document] {
        const std::size_t shown = shown_classes(document).size();
        return shown >= 2 && shown < document.project().data->schema.classes.size();
    });
    shell.actions.train_on_classes = train;
    classes->addSeparator();
    QObject::connect(classes, &QMenu::aboutToShow, classes, [&document, classes] {
        qDeleteAll(classes->actions().mid(2));
        const std::vector<std::string>& names = document.project().data->schema.classes;
        for (int label = 0; label < std::ssize(names); ++label) {
            QAction* action = classes->addAction(
                plain_caption(to_qt(printable(names[label])).left(60)),
                [&document, label] { document.change_view(&ViewState::toggle_class, label); });
            action->setCheckable(true);
            action->setChecked(std::ranges::count(document.view().hidden_classes, label) == 0);
        }
    });
}

}  // namespace plml
