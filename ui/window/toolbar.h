#pragma once

#include "ui/commands/actions.h"

#include <QToolBar>

namespace plml {

QToolBar* make_toolbar(const Actions& actions);

}  // namespace plml
