#pragma once

#include "ui/document/workspace.h"

#include <QCheckBox>
#include <QComboBox>

namespace plml {

/// A switch for each layer, with the layer's choices beside it.
class LayersPanel : public QWidget {
public:
    explicit LayersPanel(Workspace& workspace, QWidget* parent = nullptr);

private:
    QComboBox* add_choice(const QString& name, const QStringList& items,
                          const std::function<void(ViewState&, int)>& apply);
    void refresh();

    Workspace& workspace_;
    std::vector<QCheckBox*> switches_;
    QComboBox* anchor_;
    QComboBox* place_;
    QComboBox* baseline_;
    QCheckBox* true_size_;
};

}  // namespace plml
