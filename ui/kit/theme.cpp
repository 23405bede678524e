#include "ui/kit/theme.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>
#include <QPushButton>
#include <QSettings>
#include <QStyleHints>
#include <QStyleOption>
#include <QSvgRenderer>
#include <QToolTip>
#include <array>

namespace plml {
namespace {

/// Fusion outlines boxes in a shade darker than the window, which cannot be seen in a dark one.
class OutlinedStyle final : public QProxyStyle {
public:
    OutlinedStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        const bool indicator = element == PE_IndicatorCheckBox || element == PE_IndicatorRadioButton;
        const bool button = element == PE_PanelButtonCommand && qobject_cast<const QPushButton*>(widget) &&
                            !option->state.testFlag(State_HasFocus);
        if ((!indicator && !button) || option->palette.color(QPalette::Window).lightness() > 128) return;
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(option->palette.color(
            option->state.testFlag(State_Enabled) ? QPalette::PlaceholderText : QPalette::Mid));
        painter->setBrush(Qt::NoBrush);
        const double rounding = element == PE_IndicatorRadioButton ? option->rect.height() / 2.0 : 2;
        painter->drawRoundedRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5), rounding, rounding);
        painter->restore();
    }
};

class ThemedIcon final : public QIconEngine {
public:
    explicit ThemedIcon(QByteArray svg) : svg_(std::move(svg)) {}

    QIconEngine* clone() const override { return new ThemedIcon(svg_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QColor ink = QApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::WindowText);
        QSvgRenderer(QByteArray(svg_).replace("currentColor", ink.name().toLatin1())).render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

private:
    QByteArray svg_;
};

}  // namespace

QFont FigureStyle::font(bool bold) const {
    QFont font = QApplication::font();
    // In pixels, so that text has the same size on the screen, in a PNG, an SVG and a PDF.
    font.setPixelSize(qRound(12 * magnification));
    font.setBold(bold);
    return font;
}

QColor to_color(const Rgb& colour, double opacity) {
    return QColor::fromRgbF(colour.red, colour.green, colour.blue, static_cast<float>(opacity));
}

QString to_qt(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text));
}

void apply_theme(const Palette& palette) {
    if (!dynamic_cast<OutlinedStyle*>(QApplication::style())) QApplication::setStyle(new OutlinedStyle);
    const QColor window(palette.dark ? 0x262a31 : 0xf3f4f6);
    QPalette colours(QColor(palette.dark ? 0x2c3038 : 0xf7f8fa), window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        colours.setColor(role, to_color(palette.ink()));
        colours.setColor(QPalette::Disabled, role, QColor(palette.dark ? 0x70767f : 0xa3a9b2));
    }
    colours.setColor(QPalette::Base, to_color(palette.paper()));
    colours.setColor(QPalette::AlternateBase, window);
    colours.setColor(QPalette::ToolTipBase, to_color(palette.paper()));
    colours.setColor(QPalette::PlaceholderText, to_color(palette.muted()));
    colours.setColor(QPalette::Highlight, QColor(palette.dark ? 0x3d8fd1 : 0x2b7cc1));
    colours.setColor(QPalette::Disabled, QPalette::Highlight, QColor(palette.dark ? 0x4a505a : 0xc3c8cf));
    colours.setColor(QPalette::HighlightedText, Qt::white);
    colours.setColor(QPalette::Link, QColor(palette.dark ? 0x7ab8ee : 0x1a66a8));
    colours.setColor(QPalette::Mid, QColor(palette.dark ? 0x454b55 : 0xd3d7dd));
    QApplication::setPalette(colours);
    QToolTip::setPalette(colours);
}

QIcon themed_icon(const QString& name) {
    QFile file(":/icons/" + name + ".svg");
    return file.open(QIODevice::ReadOnly) ? QIcon(new ThemedIcon(file.readAll())) : QIcon();
}

QString plain_tooltip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString plain_caption(QString text) {
    return text.replace('&', "&&");
}

bool prefers_dark() {
    // Asked once, since our own theme hides the desktop's colours afterwards.
    static bool desktop = QApplication::palette().color(QPalette::Window).lightness() < 128;
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    if (const auto scheme = QGuiApplication::styleHints()->colorScheme(); scheme != Qt::ColorScheme::Unknown)
        desktop = scheme == Qt::ColorScheme::Dark;
#endif
    const QString choice = QSettings().value("theme").toString();
    return choice == "Dark" || (desktop && choice != "Light");
}

}  // namespace plml
