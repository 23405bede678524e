#include "ui/window/message_bars.h"

#include "core/base/text.h"
#include "core/data/examples.h"
#include "core/texts/status.h"
#include "ui/kit/theme.h"

#include <QMessageBox>
#include <QPainter>
#include <QProgressBar>
#include <QProgressDialog>
#include <QToolButton>

namespace plml {
namespace {

/// Painted anew each time, so that it follows the theme.
class WarningSign final : public QWidget {
public:
    WarningSign() { setFixedSize(16, 16); }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        themed_icon("warning").paint(&painter, rect());
    }
};

QToolButton* text_button(const QString& name, const QString& text) {
    auto* button = named(name, new QToolButton);
    button->setText(text);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->hide();
    return button;
}

/// What is being done, how far it is, a way to cancel it, and the warnings.
class StatusBar final : public QStatusBar {
public:
    explicit StatusBar(QtSession& session) : session_(session) {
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

private:
    void refresh() {
        const Activity& activity = session_.frame().activity;
        show_task(activity);
        const std::optional<Worker::Progress> progress =
            activity.task.empty() ? activity.progress : std::nullopt;
        state_->setText(progress ? (progress->activity.empty() ? "Working" : to_qt(progress->activity)) + "…"
                                 : to_qt(resting_text(session_.frame())));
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

    void show_task(const Activity& activity) {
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

    QStringList warnings() const {
        QStringList all;
        for (const Message& warning : session_.frame().warnings()) all << to_qt(warning.text);
        return all;
    }

    QtSession& session_;
    QLabel* state_ = named("state", line_label());
    QProgressBar* progress_ = thin_progress_bar("Progress");
    QToolButton* cancel_ = text_button("cancel", "Cancel");
    QToolButton* resume_ = text_button("resume", "Train");
    QToolButton* warnings_ = text_button("warnings", {});
    QProgressDialog* task_ = nullptr;
};

}  // namespace

NoticeBar::NoticeBar(QtSession& session, FileMenu& files) : session_(session), files_(files) {
    setObjectName("notice");
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QToolButton* dismiss = icon_button("close", "Dismiss", session.sending(&Status::dismiss));
    session.follow(changed::notice, this, &NoticeBar::refresh);
    questions_->setColumnStretch(1, 1);
    setLayout(column_of({row_of({{label_, 1}, buttons_, dismiss}), questions_}, {10, 3, 3, 3}, 3));
    hide();
}

void NoticeBar::paintEvent(QPaintEvent* /*event*/) {
    const auto& notice = session_.frame().notice;
    QPainter(this).fillRect(
        rect(), notice && notice->is_error() ? QColor(230, 50, 60, 45) : QColor(50, 140, 220, 45));
}

QWidget* NoticeBar::button(const QString& text, const std::function<void()>& run) {
    return push_button(text, [this, run] {
        session_.send(&Status::dismiss);
        session_.perform_later(run);
    });
}

void NoticeBar::add_remedies(const Notice& notice) {
    using enum Notice::Cause;
    const auto add = [this](const QString& text, const std::function<void()>& run) {
        buttons_->addWidget(button(text, run));
    };
    const OpenRequest& request = notice.request;
    if (const auto& shape = notice.image)
        add(QString("Show as %1 × %2 Images").arg(shape->width).arg(shape->height),
            session_.sending(&Files::show_as_images, *shape));
    const auto lacks_labels = [](const Message& message) {
        return std::ranges::count(message.options, "labels") > 0;
    };
    if (notice.cause == unreadable_table && lacks_labels(notice.message))
        add("Open a File of Labels…", [this, request] { files_.open_labels(request); });
    if (notice.cause == table_read &&
        std::ranges::any_of(session_.frame().project.source.warnings, lacks_labels))
        add("Open a File of Labels…", [this] { files_.open_labels({}); });
    if (notice.cause == unreadable_table)
        add("Import Options…", [this, request] { files_.show_import_options(request); });
    if (notice.cause == table_read) add("Import Options…", [this] { files_.show_import_options(); });
    if (notice.cause == source_changed) add("Reload", session_.sending(&Files::reload));
    if (notice.cause == work_left) {
        add("Recover", [this, request] { files_.recover(request.path); });
        add("Discard", [this, request] { files_.discard(request.path); });
    }
    constexpr int most_questions = 4;
    for (int line = 0; line < std::min<Index>(most_questions, std::ssize(notice.ambiguities)); ++line) {
        const Ambiguity& ambiguity = notice.ambiguities[line];
        const std::string title = remedy_title(ambiguity);
        questions_->addWidget(new WarningSign, line, 0);
        questions_->addWidget(plain_label(to_qt(ambiguity.text)), line, 1);
        questions_->addWidget(button(to_qt(title), session_.sending(&Files::read_again, title, ambiguity)),
                              line, 2);
    }
}

void NoticeBar::refresh() {
    for (QLayout* layout : std::initializer_list<QLayout*>{buttons_, questions_}) {
        while (const QLayoutItem* item = layout->takeAt(0)) {
            item->widget()->hide();
            item->widget()->deleteLater();
            delete item;
        }
    }
    const Frame& frame = session_.frame();
    if (frame.notice) {
        const bool has_more =
            frame.notice->cause == Notice::Cause::table_read && !frame.project.source.all_warnings().empty();
        label_->setText(to_qt(frame.notice->message.text) +
                        (has_more ? " See the warnings in the status bar." : ""));
        add_remedies(*frame.notice);
    }
    setVisible(frame.notice != nullptr);
    update();
}

QStatusBar* status_bar(QtSession& session) {
    return new StatusBar(session);
}

}  // namespace plml
