#include "core/scene/anchor_sheet.h"
#include "core/scene/view_projection.h"
#include "ui/export/export_menu.h"
#include "ui/export/figure.h"
#include "ui/map/map_painter.h"

#include <QDialogButtonBox>
#include <QListWidget>
#include <QPushButton>

namespace plml {

namespace {

constexpr double sheet_ratio = 2;

struct Tiles {
    std::vector<QImage> images;
    Legend legend;
};

Tiles paint_tiles(const Pane& pane, const ViewState& view, const FigureStyle& style, const Control& control) {
    const SceneInput input = settled(pane, view, control).input(view, style.palette);
    const auto projection = map_projection(input);
    // About twenty fill the dialog, and each has the data's shape.
    const double shape =
        std::clamp(projection->axes()[0].extent.length() / projection->axes()[1].extent.length(), 0.6, 2.0);
    const QSize size(qRound(150 * std::sqrt(shape)), qRound(150 / std::sqrt(shape)));
    const Scene scene =
        map_scene(input, MapGeometry(projection, *input.placed, {}, nullptr, size.width(), size.height()),
                  sheet_ratio, Quality::exact);
    const AnchorSheet sheet = anchor_sheet(scene, control);
    Tiles tiles{.legend = Legend({sheet.scale}, style)};
    for (const Drawing& map : sheet.maps) {
        QImage image = render_map(scene, map, {}, style);
        QPainter painter(&image);
        painter.setPen(to_color(style.palette.muted(), 0.5));
        painter.drawRect(QRect(QPoint(), size));
        draw_heading(painter, style, QRectF(5, 0, 60, 20), QString::number(tiles.images.size() + 1), {});
        painter.end();
        tiles.images.push_back(image);
    }
    return tiles;
}

/// All tiles in a grid, with the legend below. Without tiles, the legend alone.
QImage sheet_image(std::span<const QImage> images, const Legend& legend, const FigureStyle& style) {
    const int count = static_cast<int>(images.size());
    const int columns = std::max(1, qCeil(std::sqrt(count)));
    const QSize tile = images.empty() ? QSize() : images.front().size() / sheet_ratio + QSize(4, 4);
    const QRect below(0, (count + columns - 1) / columns * tile.height(),
                      std::max(420, columns * tile.width()), 26);
    QImage sheet(QSize(below.width(), below.bottom()) * sheet_ratio, QImage::Format_RGB32);
    sheet.setDevicePixelRatio(sheet_ratio);
    sheet.fill(to_color(style.palette.paper()));
    QPainter painter(&sheet);
    for (int i = 0; i < count; ++i)
        painter.drawImage(i % columns * tile.width() + 2, i / columns * tile.height() + 2, images[i]);
    legend.paint(painter, below);
    return sheet;
}

void show_sheet(const Menu& menu, const Tiles& tiles, const FigureStyle& style) {
    QtSession& session = menu.session;
    auto* dialog = new QDialog(&menu.window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Sheet of All Anchors");
    auto* list = new QListWidget;
    list->setAccessibleName("Anchors' maps");
    list->setViewMode(QListView::IconMode);
    list->setMovement(QListView::Static);
    list->setResizeMode(QListView::Adjust);
    list->setIconSize(tiles.images.front().size() / sheet_ratio);
    for (const QImage& image : tiles.images) {
        list->addItem(new QListWidgetItem(QPixmap::fromImage(image), {}));
        list->item(list->count() - 1)
            ->setData(Qt::AccessibleTextRole, QString("Anchor %1").arg(list->count()));
    }
    const auto choose = [&session, dialog, list](const QListWidgetItem* item) {
        session.send(&ViewState::show_weights_of, list->row(item));
        dialog->close();
    };
    QObject::connect(list, &QListWidget::itemClicked, dialog, choose);
    QObject::connect(list, &QListWidget::itemActivated, dialog, choose);
    auto* scale = new QLabel;
    scale->setPixmap(QPixmap::fromImage(sheet_image({}, tiles.legend, style)));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
    QObject::connect(buttons->addButton("&Save as a Picture…", QDialogButtonBox::ActionRole),
                     &QPushButton::clicked, dialog, [menu, tiles, style] {
                         menu.session.perform([&] {
                             const Path path =
                                 menu.ask_save_path("Save the Sheet", "-anchors.png", "PNG (*.png)");
                             if (!path.empty())
                                 write_png(sheet_image(tiles.images, tiles.legend, style), path);
                         });
                     });
    auto* layout = new QGridLayout(dialog);
    layout->addWidget(list, 0, 0, 1, 2);
    layout->addWidget(scale, 1, 0);
    layout->addWidget(buttons, 1, 1);
    dialog->resize(1130, 660);
    dialog->open();
}

}  // namespace

void add_anchor_sheet_item(const Menu& menu) {
    const auto has_anchors = [](const Frame& frame) {
        return frame.shown_fit() && frame.shown_fit()->model().anchors.rows() > 1;
    };
    menu.add({"anchor sheet", "Sheet of A&ll Anchors…", {}, has_anchors}, [menu] {
        const Frame& frame = menu.session.frame();
        const Pane pane = *std::ranges::find(frame.panes, Pane::Role::own, &Pane::role);
        const FigureStyle style{menu.session.style().palette};
        menu.session.send(
            &Status::run, "Drawing", [menu, pane, view = frame.view, style](const Control& control) {
                return std::bind_front(show_sheet, menu, paint_tiles(pane, view, style, control), style);
            });
    });
}

}  // namespace plml
