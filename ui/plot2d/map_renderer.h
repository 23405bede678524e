#pragma once

#include "core/scene/layer_drawing.h"
#include "ui/document/worker.h"
#include "ui/style/look.h"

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
    /// Does nothing if this is what was last asked for.
    void render(const Scene& scene, const Look& look);
    /// Stops, and lets go of the data.
    void rest();

    /// Null until the first one is ready.
    const std::shared_ptr<const MapPicture>& picture() const { return picture_; }
    const Worker& worker() const { return worker_; }

signals:
    void picture_changed();

private:
    void run(const Scene& scene, const Look& look, const Worker::Context& context);

    std::optional<std::pair<Scene, Look>> asked_;
    std::shared_ptr<const MapPicture> picture_;
    std::unique_ptr<Fields> fields_;  ///< Touched only by the worker.
    Worker worker_;
};

}  // namespace plml
