#pragma once

#include "ui/kit/menu.h"

namespace plml {

void add_help_items(const Menu& menu);

}  // namespace plml
