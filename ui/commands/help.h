#pragma once

#include "ui/commands/commands.h"

namespace plml {

/// The guide is put together from the same tables as the controls, so it covers every layer, tool and
/// setting.
QString guide_html(const QWidget& window, const Palette& palette);

void add_help_commands(const Shell& shell, QMenu& menu);

}  // namespace plml
