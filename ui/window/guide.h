#pragma once

#include "core/scene/drawing.h"

#include <QWidget>

namespace plml {

/// The guide is put together from the same tables as the controls, so it covers every layer, tool and
/// setting. The rest of it is in resources/guide.md and the manual's glossary.
QString guide_html(const QWidget& window, const Palette& palette);

}  // namespace plml
