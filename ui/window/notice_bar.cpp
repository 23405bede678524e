#include "ui/window/notice_bar.h"

#include "ui/kit/texts.h"
#include "ui/kit/theme.h"
#include "ui/kit/widgets.h"

#include <QPainter>
#include <QPushButton>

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

/// For a button, and for the undo history.
std::string remedy_title(const Ambiguity& ambiguity) {
    switch (ambiguity.remedy) {
        case Remedy::take_as_label: return "Take the Other Label";
        case Remedy::cut_in_three: return "Cut into Three Classes";
        case Remedy::leave_out: return ambiguity.subjects.size() > 1 ? "Leave Them Out" : "Leave It Out";
        case Remedy::use_as_feature: return "Use It as a Feature";
        case Remedy::treat_as_missing: return "Treat as Missing";
        case Remedy::keep_as_value: return "Keep It as a Value";
    }
    return {};
}

}  // namespace

NoticeBar::NoticeBar(QtSession& session, FileMenu& files)
    : session_(session),
      files_(files),
      label_(plain_label()),
      buttons_(new QHBoxLayout),
      questions_(new QGridLayout) {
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

}  // namespace plml
