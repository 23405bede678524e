#include "core/base/text.h"
#include "core/live/column_study.h"
#include "ui/analyse/pages.h"
#include "ui/kit/heat_map.h"
#include "ui/kit/widgets.h"

#include <QHeaderView>
#include <QStyledItemDelegate>

namespace plml {
namespace {

/// Draws a cell's share, which is its user data, as a bar to the right of its number.
class BarCells final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& cell) const override {
        QStyledItemDelegate::paint(painter, option, cell);
        QRectF bar = option.rect.adjusted(option.fontMetrics.horizontalAdvance("00.000"), 6, -8, -6);
        bar.setWidth(bar.width() * cell.data(Qt::UserRole).toDouble());
        const bool chosen = option.state.testFlag(QStyle::State_Selected);
        painter->fillRect(bar, chosen ? option.palette.highlightedText() : option.palette.highlight());
    }
};

/// The rows that a ranking is for: all, the selected ones, or those of a class.
struct RankingQuestion {
    std::shared_ptr<const Fit> fit;
    int label = no_label;
    std::vector<int> selection;

    bool operator==(const RankingQuestion&) const = default;
};

struct Findings {
    std::shared_ptr<const Fit> fit;
    std::shared_ptr<const ColumnStudy> study;
    /// One, or those of the selection and of the rest.
    std::vector<ColumnRanking> rankings;
    /// For each anchor of the model on show, each column's share of the distance.
    Matrix shares;

    std::vector<int> needed() const {
        std::vector<int> columns;
        for (const ColumnRanking& ranking : rankings) {
            for (const int column : ranking.needed()) {
                if (std::ranges::count(columns, column) == 0) columns.push_back(column);
            }
        }
        return columns;
    }
};

Findings answer_to(const RankingQuestion& question, const Snapshot& trained, Findings last,
                   const Control& control) {
    if (last.fit != question.fit) {
        const std::vector<Column> columns = columns_of(trained.placed->schema);
        const Matrix by_feature = feature_shares(question.fit->classifier, *trained.project.data, control);
        last = {question.fit,
                std::make_shared<ColumnStudy>(trained, control),
                {},
                Matrix(by_feature.rows(), std::ssize(columns))};
        for (Index l = 0; l < by_feature.rows(); ++l)
            last.shares.row(l) = sums_by_column(columns, by_feature.row(l));
    }
    const ColumnStudy& study = *last.study;
    if (question.selection.empty()) {
        last.rankings = {question.label == no_label ? study.of_all(control)
                                                    : study.of_class(question.label, control)};
    } else {
        last.rankings = study.of_selection(question.selection, control);
    }
    return last;
}

/// Which columns matter, and where?
class ColumnsPage final : public SessionWidget {
public:
    explicit ColumnsPage(QtSession& session) : SessionWidget(session) {
        make_bold(answer_);
        table_->setItemDelegate(new BarCells(table_));
        table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
        table_->setMinimumHeight(130);
        QLabel* title = plain_label(
            "Where each counts: its share of the distance at each anchor. Click one to see that anchor.",
            true);
        anchors_ = holding(column_of({title, {map_->in_scroll_area(), 1}}, {}));
        anchors_->hide();
        setLayout(column_of({rows_, answer_, note_, {table_, 1}, {anchors_, 1}}));
        connect(table_, &QTableWidget::itemSelectionChanged, this, [this] {
            const QList<QTableWidgetItem*> cells = table_->selectedItems();
            if (!cells.empty())
                session_.send(&ViewState::colour_points,
                              Colouring{Colouring::By::column, names_.at(cells.front()->row())});
        });
        connect(map_, &HeatMap::chosen, this, [this](int /*row*/, int place) {
            session_.send(&ViewState::show_weights_of, order_.at(place));
        });
        uncolour_ =
            push_button("Colour by Class Again", session.sending(&ViewState::colour_points, Colouring()));
        layout()->addWidget(uncolour_);
        worker_.on_failure = [this](const Message& message) { answer_->setText(to_qt(message.text)); };
        session.follow(changed::opened, this, [this] { show_findings({}); });
        session.follow(changed::shown | changed::view | changed::gesture, this, &ColumnsPage::refresh);
        session.follow(changed::style, this, &ColumnsPage::show_shares);
    }

private:
    enum Choice { all_rows, selected_rows, first_class };

    void showEvent(QShowEvent* /*event*/) override { refresh(); }

    void list_choices() {
        const std::vector<std::string>& classes = frame().project.data->schema.classes;
        if (catch_up(classes_, classes)) {
            if (rows_->currentIndex() >= first_class) rows_->setCurrentIndex(all_rows);
            while (rows_->count() > first_class) rows_->removeItem(first_class);
            for (const std::string& name : classes) rows_->addItem("For the class " + to_qt(printable(name)));
        }
        // One or two rows are for the inspector.
        const bool has_region = frame().view.selection.size() > 2;
        if (catch_up(has_region_, has_region) && (has_region || rows_->currentIndex() == selected_rows))
            rows_->setCurrentIndex(has_region ? selected_rows : all_rows);
    }

    void refresh() {
        if (!isVisible()) return;
        list_choices();
        const bool coloured = frame().view.colouring.by == Colouring::By::column;
        uncolour_->setVisible(coloured);
        if (!coloured) table_->clearSelection();
        const bool of_selection = rows_->currentIndex() == selected_rows;
        const RankingQuestion question{
            frame().in_gesture || (of_selection && !has_region_) ? nullptr : frame().trained_fit(),
            std::max(no_label, rows_->currentIndex() - first_class),
            of_selection ? frame().view.selection : std::vector<int>()};
        if (catch_up(asked_, question)) {
            // What is being worked out again stays, greyed.
            for (QWidget* part : std::initializer_list<QWidget*>{table_, note_, anchors_})
                part->setEnabled(false);
            worker_.cancel();
            if (question.fit) ask(question);
        }
        if (!question.fit)
            answer_->setText(of_selection && !has_region_
                                 ? "Select a region with the lasso (L), or filter the data table."
                                 : "Waiting for a trained model…");
    }

    void ask(const RankingQuestion& question) {
        answer_->setText("Trying the model without each column…");
        worker_.submit(
            [this, question, trained = frame().trained, last = findings_](const Worker::Context& context) {
                context.publish([this, found = answer_to(question, *trained, last, context.until_newer_job)] {
                    show_findings(found);
                });
            });
    }

    void show_findings(const Findings& findings) {
        findings_ = findings;
        const std::vector<int> needed = findings.needed();
        const std::vector<Column> columns =
            findings.study ? columns_of(findings.study->snapshot().placed->schema) : std::vector<Column>();
        names_.clear();
        for (const int column : needed) names_.push_back(columns[column].name);
        show_table(needed);
        show_shares();
        note_->clear();
        if (findings.study) show_words(columns);
        for (QWidget* part : std::initializer_list<QWidget*>{table_, note_, anchors_}) part->setEnabled(true);
    }

    void show_table(const std::vector<int>& needed) {
        const std::vector<ColumnRanking>& rankings = findings_.rankings;
        const QStringList headings = rankings.size() == 2
                                         ? QStringList{"Column", "Lost in the selection", "Lost in the rest"}
                                         : QStringList{"Column", "Points of accuracy lost"};
        table_->setRowCount(0);
        table_->setColumnCount(static_cast<int>(headings.size()));
        table_->setHorizontalHeaderLabels(headings);
        table_->setRowCount(static_cast<int>(needed.size()));
        double largest = 0;
        for (const ColumnRanking& ranking : rankings) {
            for (const int column : ranking.needed()) largest = std::max(largest, ranking.losses[column]);
        }
        for (int line = 0; line < table_->rowCount(); ++line) {
            table_->setItem(line, 0, new QTableWidgetItem(to_qt(printable(names_[line]))));
            for (int place = 1; const ColumnRanking& ranking : rankings) {
                const double loss = ranking.needs(needed[line]) ? ranking.losses[needed[line]] : 0;
                auto* cell =
                    new QTableWidgetItem(loss > 0 ? QString::number(100 * loss, 'f', 1) : "no clear loss");
                cell->setData(Qt::UserRole, loss / largest);
                table_->setItem(line, place++, cell);
            }
        }
    }

    void show_words(const std::vector<Column>& columns) {
        const ColumnRanking& ranking = findings_.rankings.front();
        const Index needed = std::ssize(ranking.needed());
        const Index all = std::ssize(columns);
        const std::string rows = counted(ranking.rows, "held-out row");
        answer_->setText(
            to_qt(needed > 0 ? "Accuracy clearly falls for " + grouped(needed) + " of the " +
                                   counted(all, "column") + ", each shuffled alone."
                             : "On " + rows + ", no one column matters more than chance could explain."));
        std::string note = "Each column was shuffled in turn, to see how much accuracy is lost on " + rows +
                           ". Only clear losses are listed. Columns that say the same stand in for each "
                           "other, and so may be missing.";
        if (findings_.rankings.size() == 2)
            note +=
                " Each part is shuffled within itself, so a column that only tells the two apart loses "
                "little.";
        if (ranking.columns_tried > 0 && ranking.columns_tried < all)
            note += " Only the " + grouped(ranking.columns_tried) +
                    " with the largest share of the distance were tried.";
        note_->setText(to_qt(note + (names_.empty() ? "" : " Click a column to colour the map by it.")));
    }

    void show_shares() {
        const std::vector<int> needed = findings_.needed();
        anchors_->setVisible(findings_.shares.rows() > 1 && !needed.empty());
        if (anchors_->isHidden()) return;
        const Matrix unsorted = findings_.shares(Eigen::indexing::all, needed).transpose();
        // Anchors at which the same column stands out most lie together.
        const Matrix excess = unsorted.colwise() - unsorted.rowwise().mean();
        order_ = index_range(unsorted.cols());
        std::ranges::stable_sort(order_, {}, [&](int anchor) {
            Index column = 0;
            const double most = excess.col(anchor).maxCoeff(&column);
            return std::pair(column, -most);
        });
        const Matrix shares = unsorted(Eigen::indexing::all, order_);
        const auto percent = [](double share) { return QString::number(100 * share, 'f', 0) + "%"; };
        HeatMap::Content content{
            .shades = shares / shares.maxCoeff(),
            .text = [=](Index row, Index column) { return percent(shares(row, column)); },
            .row_title = "Column",
            .column_title = "Anchor",
            .low = "0%",
            .high = percent(shares.maxCoeff())};
        for (const std::string& name : names_) content.rows << to_qt(printable(name));
        for (const int anchor : order_) content.columns << QString::number(anchor + 1);
        map_->show_content(std::move(content), session_.style().palette);
    }

    QComboBox* rows_ =
        narrow_drop_down("Rows to rank for", {"For all rows", "For the selected rows, beside the rest"},
                         [this](int) { refresh(); });
    QLabel* answer_ = named("columns answer", plain_label());
    QLabel* note_ = plain_label({}, true);
    QTableWidget* table_ = row_table("Ranked columns", {});
    HeatMap* map_ = new HeatMap("Columns by anchor");
    QWidget* anchors_ = nullptr;
    QPushButton* uncolour_ = nullptr;
    std::vector<std::string> classes_;
    bool has_region_ = false;
    RankingQuestion asked_;
    Findings findings_;
    /// Of the table's lines, and the anchor at each place across the heat map.
    std::vector<std::string> names_;
    std::vector<int> order_;
    Worker worker_{session_.executor(), Worker::Kind::announced};
};

}  // namespace

QWidget* columns_page(QtSession& session) {
    return new ColumnsPage(session);
}

}  // namespace plml
