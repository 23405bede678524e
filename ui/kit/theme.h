#pragma once

#include "core/scene/drawing.h"

#include <QColor>
#include <QFont>
#include <QIcon>
#include <QString>

namespace plml {

/// How pictures are drawn, apart from what they show.
struct FigureStyle {
    Palette palette;
    /// Marks and text grow by this, as for a projector.
    double magnification = 1;

    QFont font(bool bold = false) const;
    bool operator==(const FigureStyle&) const = default;
};

QColor to_color(const Rgb& colour, double opacity = 1);
QString to_qt(std::string_view text);

/// Sets the whole application's style and colours.
void apply_theme(const Palette& palette);

/// An icon from the resources, in whatever the text colour is when it is drawn.
QIcon themed_icon(const QString& name);

/// For a tooltip, which would take some text for markup.
QString plain_tooltip(const QString& text);
/// For a menu, button or tab, which would take an ampersand for a shortcut.
QString plain_caption(QString text);

/// The user's choice or, if they made none, the desktop's.
bool prefers_dark();

}  // namespace plml
