#include "ui/window/status_bar.h"

#include "core/base/text.h"
#include "core/data/examples.h"
#include "ui/kit/texts.h"
#include "ui/kit/widgets.h"

#include <QMessageBox>

namespace plml {
namespace {

QToolButton* text_button(const QString& name, const QString& text) {
    auto* button = named(name, new QToolButton);
    button->setText(text);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->hide();
    return button;
}

}  // namespace

StatusBar::StatusBar(QtSession& session)
    : session_(session),
      state_(named("state", line_label())),
      progress_(thin_progress_bar("Progress")),
      cancel_(text_button("cancel", "Cancel")),
      resume_(text_button("resume", "Train")),
      warnings_(text_button("warnings", {})) {
    setSizeGripEnabled(false);
    setFixedHeight(fontMetrics().height() + 14);
    state_->setIndent(4);
    progress_->setFixedWidth(160);
    warnings_->setIcon(themed_icon("warning"));
    warnings_->setAutoRaise(true);
    addPermanentWidget(state_, 1);
    for (QWidget* widget : std::initializer_list<QWidget*>{progress_, cancel_, resume_, warnings_})
        addPermanentWidget(widget);

    connect(cancel_, &QToolButton::clicked, this, session.sending(&Status::cancel));
    connect(resume_, &QToolButton::clicked, this, [this] { session_.resume(); });
    connect(warnings_, &QToolButton::clicked, this, [this] {
        auto* box = new QMessageBox(QMessageBox::Warning, "Warnings", {}, QMessageBox::Close, window());
        box->setTextFormat(Qt::PlainText);
        box->setText(warnings().join("\n\n"));
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    });
    session.follow(changed::activity | changed::shown | changed::project | changed::gesture, this,
                   &StatusBar::refresh);
}

QStringList StatusBar::warnings() const {
    QStringList all;
    for (const Message& warning : session_.frame().warnings()) all << to_qt(warning.text);
    return all;
}

QString StatusBar::resting_text() const {
    const Activity& activity = session_.frame().activity;
    if (!activity.remark.empty()) return to_qt(activity.remark);
    if (activity.training_stopped)
        return session_.frame().trained ? "Cancelled before all the other methods were trained."
                                        : "Cancelled: the picture is not the finished model.";
    if (activity.embedding_stopped) return "Cancelled: the embedding is not finished.";
    const Source& source = session_.frame().project.source;
    if (source.example && !source.edited) return to_qt(find_example(source.example->name).story);
    return to_qt(printable(source.title));
}

void StatusBar::show_task(const Activity& activity) {
    if (activity.task.empty() || !activity.progress) {
        if (task_) std::exchange(task_, nullptr)->deleteLater();
        return;
    }
    if (!task_) {
        task_ = new QProgressDialog({}, "Cancel", 0, 101, window());
        task_->setModal(true);
        task_->show();
        connect(task_, &QProgressDialog::canceled, this, session_.sending(&Status::cancel));
    }
    task_->setWindowTitle(to_qt(activity.task));
    task_->setLabelText(to_qt(activity.task) + "…");
    // The dialog's own setValue would run an event loop.
    task_->findChild<QProgressBar*>()->setValue(static_cast<int>(100 * activity.progress->fraction));
}

void StatusBar::refresh() {
    const Activity& activity = session_.frame().activity;
    show_task(activity);
    const std::optional<Worker::Progress> progress = activity.task.empty() ? activity.progress : std::nullopt;
    state_->setText(progress ? (progress->activity.empty() ? "Working" : to_qt(progress->activity)) + "…"
                             : resting_text());
    progress_->setValue(progress ? static_cast<int>(100 * progress->fraction) : 0);
    progress_->setVisible(progress.has_value());
    cancel_->setVisible(progress.has_value());
    resume_->setText(activity.training_stopped ? "Train" : "Embed");
    resume_->setVisible(!activity.busy && (activity.training_stopped || activity.embedding_stopped));

    const QStringList all = warnings();
    warnings_->setVisible(!all.empty());
    if (all.empty()) return;
    const QString first = fontMetrics().elidedText(all.front(), Qt::ElideRight, width() / 2);
    warnings_->setText(plain_caption(
        all.size() > 1 ? QString("%1 (+%2)").arg(first, QString::number(all.size() - 1)) : first));
    warnings_->setToolTip(plain_tooltip(all.join("\n\n")));
}

}  // namespace plml
