#pragma once

#include "ui/kit/qt_session.h"
#include "ui/map/map_renderer.h"

#include <QWidget>

namespace plml {

/// A small close-up of one row, with its regions.
class CloseUpPreview : public QWidget {
public:
    explicit CloseUpPreview(QtSession& session);

    /// The input must have a fit.
    void show_row(const SceneInput& input, Index row, const Explanation& explanation);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { render(); }
    void hideEvent(QHideEvent* event) override;
    void showEvent(QShowEvent* /*event*/) override { render(); }

private:
    void render();

    std::optional<SceneInput> input_;
    std::shared_ptr<const Projection> projection_;
    MapRenderer renderer_;
};

}  // namespace plml
