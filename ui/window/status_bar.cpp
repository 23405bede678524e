#include "ui/window/status_bar.h"

#include "core/base/text.h"
#include "core/data/examples.h"
#include "ui/style/texts.h"
#include "ui/widgets/widgets.h"

#include <QMessageBox>

namespace plml {
namespace {

QToolButton* text_button(const QString& name, const QString& text) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->hide();
    return button;
}

}  // namespace

StatusBar::StatusBar(Workspace& workspace, QWidget* parent)
    : QStatusBar(parent),
      workspace_(workspace),
      state_(plain_label()),
      progress_(new QProgressBar),
      cancel_(text_button("cancel", "Cancel")),
      resume_(text_button("resume", "Train")),
      warnings_(text_button("warnings", {})) {
    setSizeGripEnabled(false);
    setFixedHeight(fontMetrics().height() + 14);
    state_->setObjectName("state");
    state_->setWordWrap(false);
    state_->setIndent(4);
    progress_->setAccessibleName("Progress");
    progress_->setFixedSize(160, 10);
    progress_->setTextVisible(false);
    warnings_->setIcon(themed_icon("warning"));
    warnings_->setAutoRaise(true);
    addPermanentWidget(state_, 1);
    for (QWidget* widget : std::initializer_list<QWidget*>{progress_, cancel_, resume_, warnings_})
        addPermanentWidget(widget);

    connect(cancel_, &QToolButton::clicked, &workspace, &Workspace::cancel_all);
    connect(resume_, &QToolButton::clicked, &workspace, &Workspace::resume);
    connect(warnings_, &QToolButton::clicked, this, [this] {
        auto* box = new QMessageBox(QMessageBox::Warning, "Warnings", {}, QMessageBox::Close, window());
        box->setTextFormat(Qt::PlainText);
        box->setText(warnings().join("\n\n"));
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    });
    connect(&workspace, &Workspace::activity_changed, this, &StatusBar::refresh);
    connect(&workspace, &Workspace::shown_changed, this, &StatusBar::refresh);
    connect(&workspace, &Workspace::remarked, this, [this](const QString& message) {
        remark_ = message;
        remark_ends_.start(6000);
        refresh();
    });
    remark_ends_.setSingleShot(true);
    connect(&remark_ends_, &QTimer::timeout, this, &StatusBar::refresh);
    connect(&workspace.document, &Document::project_changed, &remark_ends_, &QTimer::stop);
    poll_.setInterval(80);
    connect(&poll_, &QTimer::timeout, this, [this] {
        ++busy_polls_;
        refresh();
    });
}

QStringList StatusBar::warnings() const {
    QStringList all;
    if (const auto fit = workspace_.shown_fit();
        fit && !workspace_.document.in_gesture() && !workspace_.shown()->placed->whole) {
        for (const Message& warning : fit->training->warnings) all << to_qt(warning.text);
    }
    for (const Message& warning : workspace_.document.project().source.all_warnings())
        all << to_qt(warning.text);

    return all;
}

QString StatusBar::resting_text() const {
    if (remark_ends_.isActive()) return remark_;
    if (workspace_.trainer.stopped_short()) {
        return workspace_.trainer.current_fit() ? "Cancelled before all the other methods were trained."
                                                : "Cancelled: the picture is not the finished model.";
    }
    if (workspace_.embedder.stopped_short()) return "Cancelled: the embedding is not finished.";
    const Source& source = workspace_.document.project().source;
    if (source.example && !source.edited) return to_qt(find_example(source.example->name).story);
    return to_qt(printable(source.title));
}

void StatusBar::refresh() {
    const Worker* worker = workspace_.busiest();
    if (!worker) {
        poll_.stop();
        busy_polls_ = 0;
    } else if (!poll_.isActive()) {
        poll_.start();
    }
    // Work that ends within a blink gets no progress bar, which would only flash.
    const bool slow = worker && busy_polls_ >= 2;
    const Worker::Progress progress = slow ? worker->progress() : Worker::Progress();
    state_->setText(slow ? (progress.activity.isEmpty() ? "Working" : progress.activity) + "…"
                         : resting_text());
    progress_->setValue(static_cast<int>(100 * progress.fraction));
    progress_->setVisible(slow);
    cancel_->setVisible(slow);
    resume_->setText(workspace_.trainer.stopped_short() ? "Train" : "Embed");
    resume_->setVisible(!worker &&
                        (workspace_.trainer.stopped_short() || workspace_.embedder.stopped_short()));

    const QStringList all = warnings();
    warnings_->setVisible(!all.empty());
    if (all.empty()) return;
    const QString first = fontMetrics().elidedText(all.front(), Qt::ElideRight, width() / 2);
    warnings_->setText(plain_caption(
        all.size() > 1 ? QString("%1 (+%2)").arg(first, QString::number(all.size() - 1)) : first));
    warnings_->setToolTip(plain_tooltip(all.join("\n\n")));
}

}  // namespace plml
