#include "ui/panels/view_area.h"

#include "core/scene/view_projection.h"
#include "ui/export/figure.h"
#include "ui/style/legend.h"

#include <QMouseEvent>

namespace plml {

/// A click on a class hides or shows it.
class LegendBar final : public QWidget {
public:
    explicit LegendBar(Workspace& workspace) : workspace_(workspace) {
        setAccessibleName("Legend");
        setToolTip("Click a class to hide or show it.");
    }

    void refresh() {
        if (const auto snapshot = workspace_.shown())
            legend_ = Legend(*snapshot, workspace_.document.view(), workspace_.look());
        setAccessibleDescription(legend_.texts().join(", "));
        // Always room for two rows, so that a new entry seldom moves the map.
        const int wanted =
            static_cast<int>(std::max(legend_.height_for(width()), 44 * workspace_.look().magnification));
        if (!workspace_.document.in_gesture() && wanted != maximumHeight()) setFixedHeight(wanted);
        update();
    }

protected:
    void resizeEvent(QResizeEvent* event) override {
        if (event->oldSize().width() != width()) refresh();
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), to_color(workspace_.look().palette.paper()));
        legend_.paint(painter, rect());
    }

    void mousePressEvent(QMouseEvent* event) override {
        if (const std::optional<int> label = legend_.class_at(event->position(), width())) {
            workspace_.document.change_view(&ViewState::toggle_class, *label);
        }
    }

private:
    Workspace& workspace_;
    Legend legend_;
};

ViewArea::ViewArea(Workspace& workspace, Toolbox& toolbox, QWidget* parent)
    : QWidget(parent),
      workspace_(workspace),
      toolbox_(toolbox),
      splitter_(new QSplitter),
      volume_(new VolumeView(workspace, toolbox)),
      map_holder_(new QWidget),
      grid_(new QGridLayout(map_holder_)),
      maps_{new MapView(workspace, toolbox)},
      legend_(new LegendBar(workspace)) {
    grid_->setContentsMargins({});
    grid_->setSpacing(0);
    grid_->addWidget(maps_[0], 0, 0);
    splitter_->setChildrenCollapsible(false);
    splitter_->addWidget(volume_);
    splitter_->addWidget(map_holder_);
    volume_->hide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(splitter_, 1);
    layout->addWidget(legend_);
    connect(&workspace, &Workspace::shown_changed, this, &ViewArea::refresh);
    connect(&workspace, &Workspace::look_changed, this, &ViewArea::refresh);
    connect(&workspace.document, &Document::view_changed, this, &ViewArea::refresh);
    connect(&workspace.trainer.worker(), &Worker::busy_changed, this, [this] {
        if (!workspace_.trainer.worker().busy()) refresh();
    });
}

void ViewArea::arrange(const std::vector<Pane>& panes) {
    const int count = static_cast<int>(panes.size());
    const int columns =
        count == 2 ? pane_columns(count, splitter_->size(),
                                  *map_projection(*panes.back().snapshot->placed, workspace_.document.view()),
                                  workspace_.look())
                   : std::min(count, 2);
    const bool grew = maps_.size() < panes.size();
    while (maps_.size() < panes.size()) maps_.push_back(new MapView(workspace_, toolbox_));
    for (int i = 0; i < std::ssize(maps_); ++i) {
        if (grew || columns != columns_) {
            grid_->removeWidget(maps_[i]);
            grid_->addWidget(maps_[i], i / columns, i % columns);
        }
        maps_[i]->setVisible(i < count);
    }
    columns_ = columns;
}

void ViewArea::refresh() {
    const std::vector<Pane> panes = panes_of(workspace_);
    const bool with_map = workspace_.shows_map();
    const bool split_anew =
        with_map && workspace_.shows_3d() && (map_holder_->isHidden() || volume_->isHidden());
    for (std::size_t i = 0; i < maps_.size(); ++i) {
        if (i >= panes.size() || !with_map) maps_[i]->set_pane(std::nullopt);
    }
    if (!panes.empty()) arrange(panes);
    for (std::size_t i = 0; i < panes.size() && with_map; ++i) maps_[i]->set_pane(panes[i]);
    volume_->setVisible(workspace_.shows_3d());
    map_holder_->setVisible(with_map);
    if (split_anew) split_for_.reset();
    if (with_map && workspace_.shows_3d() && !panes.empty())
        split_beside_volume(panes.back().snapshot->placed);
    legend_->refresh();
}

/// Long data gets the map below the volume, since both would be tiny side by side.
void ViewArea::split_beside_volume(const std::shared_ptr<const PlacedRows>& placed) {
    if (std::exchange(split_for_, placed).lock() == placed) return;
    const auto volume = volume_projection(*placed, workspace_.document.view());
    const bool beside = pane_columns(2, splitter_->size(), *volume, workspace_.look()) == 2;
    splitter_->setOrientation(beside ? Qt::Horizontal : Qt::Vertical);
    const int room = beside ? splitter_->width() : splitter_->height();
    splitter_->setSizes({room * 11 / 20, room * 9 / 20});
}

void ViewArea::resizeEvent(QResizeEvent* /*event*/) {
    if (workspace_.document.view().comparison == Comparison::pinned) refresh();
}

void ViewArea::zoom(double factor) {
    if (workspace_.shows_3d() && !map().hasFocus()) {
        volume_->zoom(factor);
    } else {
        map().zoom(factor);
    }
}

void ViewArea::fit() {
    if (workspace_.shows_3d()) volume_->look_from(usual_viewpoint);
    workspace_.document.change_view(&ViewState::fit_map);
}

QImage ViewArea::volume_figure(QSize size) const {
    const auto snapshot = workspace_.shown();
    if (!snapshot) return {};
    const Look look = look_for_size(workspace_.look().palette, size);
    const Legend legend(*snapshot, workspace_.document.view(), look);
    const int height =
        std::max(size.height() / 2, size.height() - static_cast<int>(legend.height_for(size.width())));
    const QImage picture = volume_->picture({size.width(), height}, look);
    if (picture.isNull()) return {};
    QImage image(size, QImage::Format_RGB32);
    image.fill(to_color(look.palette.paper()));
    QPainter painter(&image);
    painter.drawImage(0, 0, picture);
    legend.paint(painter, image.rect().adjusted(0, height, 0, 0));
    return image;
}

}  // namespace plml
