#include "core/inspect/column_importance.h"
#include "ui/analyse/pages.h"
#include "ui/kit/heat_map.h"
#include "ui/kit/widgets.h"

#include <QPushButton>
#include <utility>

namespace plml {
namespace {

/// Where do they help? Which features matter at which anchor, and the layers that compare with a baseline.
class ExplainPage final : public SessionWidget {
public:
    explicit ExplainPage(QtSession& session) : SessionWidget(session) {
        QPushButton* mark =
            push_button("Mark Where the Model Differs from Euclidean Distance",
                        session.sending(&ViewState::show_differences_from, Method::euclidean),
                        "Turns on two layers: the held-out points that this method fixed or "
                        "broke, and where the regions disagree. The data table names the rows.");
        QLabel* help = plain_label(
            "Each feature's share of the distance at each anchor, when all move by one standard deviation. "
            "Click "
            "a row to see that anchor's region.",
            true);
        setLayout(column_of({{mark, 0, Qt::AlignLeft}, help, {map_, 1}}));
        connect(map_, &HeatMap::chosen, this,
                [&session](int anchor) { session.send(&ViewState::show_weights_of, anchor); });
        session.follow(changed::shown, this, &ExplainPage::refresh);
        session.follow(changed::style, this, &ExplainPage::show_shares);
    }

private:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

    void refresh() {
        const auto fit = isVisible() ? frame().shown_fit() : nullptr;
        if (std::exchange(asked_, fit) == fit) return;
        const auto dataset = fit ? frame().shown->project.data : nullptr;
        worker_.submit(
            [this, fit, dataset](const Worker::Context& context) {
                context.publish(
                    [this, dataset,
                     shares = fit ? feature_shares(fit->classifier, *dataset, context.until_cancelled)
                                  : Matrix()] {
                        shares_ = shares;
                        features_.clear();
                        for (Index j = 0; j < shares.cols(); ++j)
                            features_ << to_qt(dataset->schema.features[j].name());
                        show_shares();
                    });
            },
            Worker::Handover::let_finish);
    }

    void show_shares() {
        QStringList anchors;
        while (anchors.size() < shares_.rows()) anchors << QString::number(anchors.size() + 1);
        const auto text = [shares = shares_](Index row, Index column) {
            return QString::number(100 * shares(row, column), 'f', 0) + "%";
        };
        map_->show_content({shares_.size() > 0 ? Matrix(shares_ / shares_.maxCoeff()) : Matrix(), text,
                            anchors, features_, "Anchor", "Feature"},
                           session_.style().palette);
    }

    HeatMap* map_ = new HeatMap("Features by anchor");
    std::shared_ptr<const Fit> asked_;
    Matrix shares_;
    QStringList features_;
    Worker worker_{session_.executor()};
};

}  // namespace

QWidget* explain_page(QtSession& session) {
    return new ExplainPage(session);
}

}  // namespace plml
