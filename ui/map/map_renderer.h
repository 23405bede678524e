#pragma once

#include "core/scene/layer.h"
#include "ui/kit/qt_session.h"
#include "ui/kit/theme.h"

#include <QImage>

namespace plml {

struct MapPicture {
    Scene scene;
    QImage image;
    std::vector<LegendEntry> legend;
    bool sharp = false;
};

/// Computes and paints a map in the background, from coarse to fine, so that the window only copies pixels.
class MapRenderer : public QObject {
    Q_OBJECT

public:
    explicit MapRenderer(Executor& executor) : executor_(executor), worker_(executor) {}

    /// Does nothing if this is what was last asked for.
    void render(const Scene& scene, const FigureStyle& style);
    /// Stops, and lets go of the data.
    void rest();

    /// Null until the first one is ready.
    const std::shared_ptr<const MapPicture>& picture() const { return picture_; }

signals:
    void picture_changed();

private:
    void run(const Scene& scene, const FigureStyle& style, const Worker::Context& context);

    const Executor& executor_;
    std::optional<std::pair<Scene, FigureStyle>> asked_;
    std::shared_ptr<const MapPicture> picture_;
    std::unique_ptr<Fields> fields_;  ///< Touched only by the worker.
    Worker worker_;
};

}  // namespace plml
