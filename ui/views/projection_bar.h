#pragma once

#include "ui/kit/qt_session.h"

#include <QToolButton>

namespace plml {

/// Above the view, for data with more columns than it has axes: the embedding or a slice, and that slice's
/// choices.
class ProjectionBar : public SessionWidget {
public:
    explicit ProjectionBar(QtSession& session);

private:
    QToolButton* add_switch(const QString& name, const QString& help, ProjectionKind kind);
    void refresh();

    QToolButton* embedding_;
    QToolButton* slice_;
};

}  // namespace plml
