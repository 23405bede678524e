#include "ui/export/figure_dialog.h"

#include "ui/kit/widgets.h"

#include <QDialogButtonBox>

namespace plml {

namespace {

struct Preset {
    const char* title;
    QSizeF size;
    bool millimetres;
};

constexpr std::array presets{
    Preset{"Column, 85 mm", {85, 72}, true}, Preset{"Page, 180 mm", {180, 110}, true},
    Preset{"Slide, 1920 × 1080", {1920, 1080}, false}, Preset{"Web, 880 × 520", {880, 520}, false}};

}  // namespace

FigureDialog::FigureDialog(Executor& executor, std::function<Figure(const FigureOptions&)> make_figure,
                           const FigureOptions& start, const std::vector<AnimationKind>& kinds,
                           QWidget* parent)
    : QDialog(parent), make_figure_(std::move(make_figure)), worker_(executor) {
    setWindowTitle(kinds.empty() ? "Export a Figure" : "Export an Animation");
    auto* form = new QFormLayout;
    for (const AnimationKind& kind : kinds) kind_->addItem(kind.title, to_qt(kind.name));
    form->addRow("What &moves", kind_);
    add_size_rows(*form, kinds.empty());
    show_size(start);
    title_->setText(start.title);
    theme_->addItems({"light", "dark"});
    theme_->setCurrentIndex(make_figure_(start).style.palette.dark ? 1 : 0);
    legend_->setChecked(start.legend);
    overlay_->setChecked(start.probe_and_selection);
    form->addRow("&Title", title_);
    form->addRow("Th&eme", theme_);
    form->addRow(legend_);
    form->addRow(overlay_);
    preview_->setObjectName("preview");
    preview_->setTextFormat(Qt::PlainText);
    preview_->setWordWrap(true);
    preview_->setFixedSize(680, 480);
    preview_->setAlignment(Qt::AlignCenter);
    QDialogButtonBox* buttons = dialog_buttons(this, QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    auto* layout = new QGridLayout(this);
    layout->addLayout(form, 0, 0);
    form->setRowVisible(kind_, !kinds.empty());
    form->setRowVisible(unit_, kinds.empty());
    layout->addWidget(preview_, 0, 1);
    layout->addWidget(buttons, 1, 0, 1, 2);

    worker_.on_failure = [this](const Message& message) { preview_->setText(to_qt(message.text)); };
    connect(title_, &QLineEdit::textChanged, this, &FigureDialog::update_preview);
    connect(theme_, &QComboBox::activated, this, &FigureDialog::update_preview);
    for (const QCheckBox* box : {legend_, overlay_})
        connect(box, &QCheckBox::toggled, this, &FigureDialog::update_preview);
    for (const QDoubleSpinBox* box : {width_, height_, font_})
        connect(box, &QDoubleSpinBox::valueChanged, this, &FigureDialog::update_preview);
    update_preview();
}

void FigureDialog::add_size_rows(QFormLayout& form, bool for_paper_too) {
    auto* preset = named("preset", new QComboBox);
    preset->setPlaceholderText("Choose…");
    for (int i = 0; i < std::ssize(presets); ++i) {
        if (for_paper_too || !presets.at(i).millimetres) preset->addItem(presets.at(i).title, i);
    }
    connect(preset, &QComboBox::activated, this, [this, preset] {
        const Preset& chosen = presets.at(preset->currentData().toInt());
        show_size({chosen.size, chosen.millimetres});
        update_preview();
    });
    unit_->addItems({"pixels", "millimetres"});
    connect(unit_, &QComboBox::activated, this, [this](int unit) {
        constexpr double pixels_in_a_millimetre = 10;
        if (font_->suffix() == (unit == 1 ? " pt" : " px")) return;
        show_size(
            {options().size * (unit == 1 ? 1 / pixels_in_a_millimetre : pixels_in_a_millimetre), unit == 1});
        update_preview();
    });
    form.addRow("&Preset", preset);
    form.addRow("&Unit", unit_);
    form.addRow("&Width", width_);
    form.addRow("&Height", height_);
    form.addRow("&Font size", font_);
}

void FigureDialog::show_size(const FigureOptions& options) {
    const bool millimetres = options.millimetres;
    unit_->setCurrentIndex(millimetres ? 1 : 0);
    const auto show = [](QDoubleSpinBox* box, Interval range, const char* suffix, double value) {
        const QSignalBlocker quiet(box);
        box->setDecimals(0);
        box->setRange(range.low, range.high);
        box->setSuffix(suffix);
        box->setValue(value);
    };
    const Interval sides = millimetres ? Interval{40, 600} : Interval{200, 8000};
    show(width_, sides, millimetres ? " mm" : " px", options.size.width());
    show(height_, sides, millimetres ? " mm" : " px", options.size.height());
    show(font_, {5, millimetres ? 36.0 : 200.0}, millimetres ? " pt" : " px",
         options.font_size > 0 ? options.font_size : suitable_font_size(options));
}

FigureOptions FigureDialog::options() const {
    return {.size = {width_->value(), height_->value()},
            .millimetres = unit_->currentIndex() == 1,
            .font_size = font_->value(),
            .title = title_->text(),
            .legend = legend_->isChecked(),
            .probe_and_selection = overlay_->isChecked(),
            .dark = theme_->currentIndex() == 1};
}

void FigureDialog::update_preview() {
    Figure figure = make_figure_(options());
    figure.volumes = volumes_;
    const double ratio = devicePixelRatioF();
    figure.pixel_ratio = ratio * QSizeF(figure.size).scaled(preview_->size(), Qt::KeepAspectRatio).width() /
                         figure.size.width();
    worker_.submit([this, figure, ratio](const Worker::Context& context) {
        QImage image = figure_image(figure, context.until_newer_job);
        image.setDevicePixelRatio(ratio);
        context.publish([this, image] { preview_->setPixmap(QPixmap::fromImage(image)); });
    });
}

}  // namespace plml
