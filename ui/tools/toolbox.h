#pragma once

#include "core/interact/toolbox.h"
#include "ui/kit/menu.h"

namespace plml {

/// The toolbox, with a signal and menu items.
class QtToolbox : public QObject, public Toolbox {
    Q_OBJECT

public:
    explicit QtToolbox(QtSession& session);

    void add_to(const Menu& menu);

signals:
    void tool_changed();
};

QWidget* tool_options(QtSession& session, QtToolbox& toolbox);

}  // namespace plml
