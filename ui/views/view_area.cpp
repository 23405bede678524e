#include "ui/views/view_area.h"

#include "core/scene/scene.h"
#include "ui/kit/legend.h"
#include "ui/kit/qt_session.h"
#include "ui/kit/widgets.h"
#include "ui/map/map_painter.h"

#include <QMouseEvent>
#include <utility>

namespace plml {

/// The legend below the views. A click on a class hides or shows it.
class LegendBar final : public SessionWidget {
public:
    explicit LegendBar(QtSession& session) : SessionWidget(session) {
        setAccessibleName("Legend");
        setToolTip("Click a class to hide or show it.");
        fit_height();
    }

    void show_entries(std::vector<LegendEntry> entries) {
        // The bar cannot grow during a drag, and what the drag brings up needs explaining more than the
        // classes do.
        if (frame().in_gesture && Legend(entries, session_.style()).height_for(width()) > height() + 1)
            std::ranges::stable_partition(entries, [](const LegendEntry& entry) { return entry.label < 0; });
        legend_ = Legend(std::move(entries), session_.style());
        setAccessibleDescription(legend_.texts().join(", "));
        fit_height();
        update();
    }

    /// Its height changes the picture, and the picture can change its entries. So that the two cannot chase
    /// each other, it does not shrink after it has grown, until this is called.
    void allow_shrinking() { may_shrink_ = true; }

private:
    void resizeEvent(QResizeEvent* event) override {
        if (event->oldSize().width() == width()) return;
        allow_shrinking();
        fit_height();
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), to_color(session_.style().palette.paper()));
        legend_.paint(painter, rect());
    }

    void mousePressEvent(QMouseEvent* event) override {
        if (const std::optional<int> label = legend_.class_at(event->position(), width()))
            session_.send(&ViewState::toggle_class, *label);
    }

    void fit_height() {
        // Always room for two rows, so that a new entry seldom moves the map.
        const int wanted =
            static_cast<int>(std::max(legend_.height_for(width()), 44 * session_.style().magnification));
        const bool grows = wanted > minimumHeight();
        if (frame().in_gesture || wanted == minimumHeight() || (!grows && !may_shrink_)) return;
        may_shrink_ = !grows;
        setFixedHeight(wanted);
    }

    Legend legend_;
    bool may_shrink_ = true;
};

ViewArea::ViewArea(QtSession& session, QtToolbox& toolbox)
    : SessionWidget(session), toolbox_(toolbox), legend_(new LegendBar(session)) {
    for (QGridLayout* grid : {grid_, volume_grid_}) {
        grid->setContentsMargins({});
        grid->setSpacing(0);
    }
    grid_->addWidget(add_map(), 0, 0);
    splitter_->setChildrenCollapsible(false);
    add_volume();
    splitter_->addWidget(volume_holder_);
    splitter_->addWidget(map_holder_);
    volume_holder_->hide();
    setLayout(column_of({{splitter_, 1}, legend_}, {}, 0));

    session.follow(changed::shown | changed::layouts | changed::style | changed::view, this,
                   &ViewArea::refresh);
}

MapView* ViewArea::add_map() {
    MapView* map = maps_.emplace_back(new MapView(session_, toolbox_));
    connect(&map->renderer(), &MapRenderer::picture_changed, this, &ViewArea::show_legend);
    return map;
}

void ViewArea::add_volume() {
    VolumeView* volume =
        volumes_.emplace_back(new VolumeView(session_, toolbox_, volumes_.size(), volume_holder_));
    connect(volume, &VolumeView::legend_changed, this, &ViewArea::show_legend);
}

void ViewArea::show_volumes(std::size_t count) {
    while (volumes_.size() < count) add_volume();
    const int columns = std::max(1, qCeil(std::sqrt(count)));
    for (int i = 0; i < std::ssize(volumes_); ++i) {
        const QLayoutItem* there = volume_grid_->itemAtPosition(i / columns, i % columns);
        if (!there || there->widget() != volumes_[i]) {
            volume_grid_->removeWidget(volumes_[i]);
            volume_grid_->addWidget(volumes_[i], i / columns, i % columns);
        }
        volumes_[i]->setVisible(i == 0 || std::cmp_less(i, count));
    }
    volume_holder_->setVisible(frame().shows_3d());
}

/// The legend is of the pictures on show, and so follows them and not the settings.
void ViewArea::show_legend() {
    std::vector<LegendEntry> entries;
    for (const VolumeView* volume : volumes_) {
        if (volume->isVisible()) entries = merged_legend({entries, volume->legend()});
    }
    for (const MapView* map : maps_) {
        if (map->isVisible()) entries = merged_legend({entries, map->legend()});
    }
    legend_->show_entries(std::move(entries));
}

void ViewArea::arrange(const std::vector<Pane>& panes) {
    const int count = static_cast<int>(panes.size());
    const int columns = count == 2 ? pane_columns(count, viewport_of(splitter_->size(), session_.style()),
                                                  *map_projection(panes.back().input(frame().view)))
                                   : qCeil(std::sqrt(count));
    const bool grew = maps_.size() < panes.size();
    while (maps_.size() < panes.size()) add_map();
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
    const std::vector<Pane> all = frame().panes;
    const std::vector<Pane> panes = mapped_panes(all, frame().view);
    const bool with_map = frame().shows_map();
    const bool split_anew =
        with_map && frame().shows_3d() && (map_holder_->isHidden() || volume_holder_->isHidden());
    for (std::size_t i = 0; i < maps_.size(); ++i) {
        if (i >= panes.size() || !with_map) maps_[i]->set_pane(std::nullopt);
    }
    if (!panes.empty()) arrange(panes);
    for (std::size_t i = 0; i < panes.size() && with_map; ++i) maps_[i]->set_pane(panes[i]);
    show_volumes(frame().shows_3d() ? all.size() : 0);
    map_holder_->setVisible(with_map);
    if (split_anew) split_for_.reset();
    if (with_map && frame().shows_3d() && !panes.empty()) split_beside_volume(panes.back());
    legend_->allow_shrinking();
    show_legend();
}

/// Long data gets the map below the volume, since both would be tiny side by side.
void ViewArea::split_beside_volume(const Pane& pane) {
    const std::shared_ptr<const PlacedRows>& placed = pane.snapshot->placed;
    if (placed->whole || awaits_layout(*pane.snapshot, pane.method, frame().view)) return;
    if (std::exchange(split_for_, placed).lock() == placed) return;
    const auto volume = volume_projection(pane.input(frame().view));
    const bool beside = pane_columns(2, viewport_of(splitter_->size(), session_.style()), *volume) == 2;
    splitter_->setOrientation(beside ? Qt::Horizontal : Qt::Vertical);
    const int room = beside ? splitter_->width() : splitter_->height();
    splitter_->setSizes({room * 11 / 20, room * 9 / 20});
}

void ViewArea::resizeEvent(QResizeEvent* /*event*/) {
    if (frame().view.comparison == Comparison::pinned) refresh();
}

void ViewArea::place_legend(QLayout* elsewhere) {
    QLayout* place = elsewhere ? elsewhere : layout();
    if (place->indexOf(legend_) < 0) place->addWidget(legend_);
}

void ViewArea::zoom(double factor) {
    if (frame().shows_3d() && !map().hasFocus()) {
        volume().zoom(factor);
    } else {
        map().zoom(factor);
    }
}

void ViewArea::fit() {
    if (frame().shows_3d()) volume().control().look_from(usual_viewpoint);
    session_.send(&ViewState::fit_map);
}

}  // namespace plml
