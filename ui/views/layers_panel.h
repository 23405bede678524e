#pragma once

#include "ui/kit/qt_session.h"
#include "ui/kit/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSlider>

namespace plml {

/// The controls beside the layers' switches: the name of each, and its explanation.
inline constexpr std::array<std::pair<const char*, const char*>, 6> layer_options{
    {{"Colour by",
      "What the points' colours tell: the class, whether a held-out row is classified rightly, the weight of "
      "the chosen anchor, or any column. Their shapes always tell the class."},
     {"Weight field of", "All anchors' weights at once, or one anchor's. Clicking an anchor also picks it."},
     {"Ellipses at",
      "The local metric at the anchors, on a grid or at the points; or each anchor's own basis metric, "
      "unmixed."},
     {"Ellipse size",
      "All of one area, so that their shapes show; in proportion, so that strict metrics get small ones; or "
      "the true unit ellipse, on which the squared distance is 1, the width of the margin."},
     {"Opacity", "Of the borders in the 3D view."},
     {"Baseline",
      "The other method, against which points count as fixed or broken and regions as disagreeing."}}};

/// A switch for each layer, with the layer's choices beside it.
class LayersPanel : public SessionWidget {
public:
    explicit LayersPanel(QtSession& session);

private:
    QComboBox* add_choice(const QString& name, const QStringList& items,
                          const std::function<void(int)>& apply);
    void refresh();

    std::vector<QCheckBox*> switches_;
    QComboBox* anchor_;
    QComboBox* place_;
    QComboBox* baseline_;
    MethodSet baselines_;
    QComboBox* size_;
    QSlider* opacity_;
    Section* more_;
    bool uses_more_ = false;
};

}  // namespace plml
