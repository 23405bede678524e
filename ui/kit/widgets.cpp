#include "ui/kit/widgets.h"

#include "ui/kit/theme.h"

#include <QAbstractItemView>
#include <QAction>
#include <QDialog>
#include <QHeaderView>
#include <QMouseEvent>
#include <QScrollArea>

namespace plml {
namespace {

class WheelGuard final : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::Wheel || static_cast<QWidget*>(watched)->hasFocus()) return false;
        event->ignore();
        return true;
    }
};

template <class Layout>
Layout* box_layout(const std::vector<LayoutCell>& cells, QMargins margins, int spacing) {
    auto* layout = new Layout;
    layout->setContentsMargins(margins);
    layout->setSpacing(spacing);
    for (const LayoutCell& cell : cells) cell.add_to(*layout);
    return layout;
}

}  // namespace

LayoutCell::LayoutCell(QWidget* widget, int stretch, Qt::Alignment alignment)
    : add_to([=](QBoxLayout& box) { box.addWidget(widget, stretch, alignment); }) {}
LayoutCell::LayoutCell(QLayout* layout, int stretch)
    : add_to([=](QBoxLayout& box) { box.addLayout(layout, stretch); }) {}
LayoutCell::LayoutCell(Stretch stretch) : add_to([=](QBoxLayout& box) { box.addStretch(stretch.share); }) {}
LayoutCell::LayoutCell(Spacing spacing) : add_to([=](QBoxLayout& box) { box.addSpacing(spacing.pixels); }) {}

QHBoxLayout* row_of(const std::vector<LayoutCell>& cells, QMargins margins, int spacing) {
    return box_layout<QHBoxLayout>(cells, margins, spacing);
}

QVBoxLayout* column_of(const std::vector<LayoutCell>& cells, QMargins margins, int spacing) {
    return box_layout<QVBoxLayout>(cells, margins, spacing);
}

QWidget* holding(QLayout* layout) {
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QLabel* plain_label(const QString& text, bool muted) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    // A long word of the user's must not widen the panel.
    label->setMinimumWidth(1);
    if (muted) label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QLabel* line_label(bool muted) {
    QLabel* label = plain_label({}, muted);
    label->setWordWrap(false);
    return label;
}

QLabel* rich_label(const QString& name) {
    QLabel* label = named(name, plain_label());
    label->setTextFormat(Qt::RichText);
    return label;
}

void make_bold(QWidget* widget) {
    QFont font;
    font.setBold(true);
    widget->setFont(font);
}

QPushButton* push_button(const QString& text, const std::function<void()>& run, const QString& tip) {
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    button->setToolTip(plain_tooltip(tip));
    QObject::connect(button, &QPushButton::clicked, button, run);
    return button;
}

QToolButton* icon_button(const QString& icon, const QString& name, const std::function<void()>& run) {
    auto* button = new QToolButton;
    button->setIcon(themed_icon(icon));
    button->setAutoRaise(true);
    button->setToolTip(name);
    button->setAccessibleName(name);
    if (run) QObject::connect(button, &QToolButton::clicked, button, run);
    return button;
}

QToolButton* button_while_enabled(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setVisible(action->isEnabled());
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setVisible);
    return button;
}

QDialogButtonBox* dialog_buttons(QDialog* dialog, QDialogButtonBox::StandardButtons which) {
    auto* buttons = new QDialogButtonBox(which);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    return buttons;
}

QComboBox* drop_down(const QString& name, const QStringList& items, const std::function<void(int)>& choose) {
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->addItems(items);
    if (choose) QObject::connect(box, &QComboBox::activated, box, choose);
    return box;
}

QComboBox* settings_drop_down(const QString& name, const QStringList& first,
                              const std::function<bool(const SettingSpec&)>& listed) {
    QComboBox* box = drop_down(name);
    for (const QString& item : first) box->addItem(item, "");
    for (const SettingSpec& spec : setting_specs()) {
        if (listed(spec)) box->addItem(to_qt(spec.title), to_qt(spec.name));
    }
    return box;
}

QComboBox* narrow_drop_down(const QString& name, const QStringList& items,
                            const std::function<void(int)>& choose) {
    QComboBox* box = named(name, drop_down(name, items, choose));
    box->setToolTip(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(4);
    box->view()->setMinimumWidth(220);
    return box;
}

QProgressBar* thin_progress_bar(const QString& name) {
    auto* bar = new QProgressBar;
    bar->setAccessibleName(name);
    bar->setTextVisible(false);
    bar->setFixedHeight(10);
    bar->hide();
    return bar;
}

void ignore_wheel_unless_focused(QWidget* widget) {
    widget->setFocusPolicy(Qt::StrongFocus);
    widget->installEventFilter(new WheelGuard(widget));
}

QWidget* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

void JumpingSlider::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    // Down first, so that the jump is part of the drag. The style gives the middle button just this
    // behaviour.
    setSliderDown(true);
    QMouseEvent middle(event->type(), event->position(), event->globalPosition(), Qt::MiddleButton,
                       Qt::MiddleButton, event->modifiers());
    QSlider::mousePressEvent(&middle);
    event->accept();
}

void JumpingSlider::mouseReleaseEvent(QMouseEvent* event) {
    QSlider::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton) setSliderDown(false);
}

Section::Section(const QString& title, bool open)
    : heading_(named("section " + title, new QToolButton)), body_(holding(column_of({}, {4, 0, 0, 6}, 1))) {
    heading_->setText(title);
    heading_->setAutoRaise(true);
    heading_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    heading_->setIconSize({11, 11});
    heading_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    make_bold(heading_);
    connect(heading_, &QToolButton::clicked, this, [this] { set_open(body_->isHidden()); });
    setLayout(column_of({heading_, body_}, {}, 0));
    set_open(open);
}

void Section::set_open(bool open) {
    heading_->setIcon(themed_icon(open ? "open-section" : "closed-section"));
    heading_->setAccessibleDescription(open ? "open" : "folded");
    body_->setVisible(open);
}

QTableWidget* row_table(const QString& name, const QStringList& headings) {
    auto* table = new QTableWidget(0, static_cast<int>(headings.size()));
    table->setAccessibleName(name);
    table->setHorizontalHeaderLabels(headings);
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setStretchLastSection(true);
    table->horizontalHeader()->setMaximumSectionSize(320);
    table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + 8);
    table->verticalHeader()->hide();
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setTabKeyNavigation(false);
    table->setWordWrap(false);
    return table;
}

void fill_table(QTableWidget& table, const std::vector<QStringList>& lines) {
    table.setRowCount(static_cast<int>(lines.size()));
    for (int row = 0; row < table.rowCount(); ++row) {
        for (int column = 0; column < table.columnCount(); ++column)
            table.setItem(row, column, new QTableWidgetItem(lines[row].value(column)));
    }
    table.resizeColumnsToContents();
}

}  // namespace plml
