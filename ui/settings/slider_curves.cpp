#include "ui/settings/slider_curves.h"

#include "core/evaluate/sweep.h"
#include "ui/kit/texts.h"

#include <QPainter>

namespace plml {

CurveStrip::CurveStrip(const SliderRow& row) : row_(row) {
    setObjectName(row.objectName() + " curve");
    setAccessibleName("Accuracy by " + to_qt(row.spec().title));
    setToolTip(
        "<qt>Cross-validated accuracy on the training rows, over this slider's range, with the other "
        "settings as they are.</qt>");
    setFixedHeight(50);
    hide();
}

void CurveStrip::show_curve(std::vector<Point2> curve, bool current) {
    curve_ = std::move(curve);
    current_ = current;
    update();
}

void CurveStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().color(QPalette::Base));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(FigureStyle{{}, 0.85}.font());
    painter.setPen(palette().color(QPalette::PlaceholderText));
    if (curve_.empty()) {
        painter.drawText(rect(), Qt::AlignCenter, "cross-validating…");
        return;
    }
    const auto accuracy = [](const Point2& point) { return point[1]; };
    const Point2 worst = std::ranges::min(curve_, {}, accuracy);
    // The first of equals, which is the smallest value that does as well.
    const Point2 best = std::ranges::max(curve_, {}, accuracy);
    painter.drawText(rect().adjusted(4, 0, -4, -1), Qt::AlignBottom | Qt::AlignLeft,
                     QString("%1 to %2, best at %3")
                         .arg(percent_text(worst[1]), percent_text(best[1]), to_qt(short_number(best[0]))));
    // At least three points of range, or noise would look like a peak.
    const double range = std::max(best[1] - worst[1], 0.03);
    const auto place = [&](const Point2& point) {
        return QPointF(8 + row_.place_of(point[0]) * (width() - 16),
                       6 + (best[1] - point[1]) / range * (height() - 24));
    };
    QPolygonF line;
    for (const Point2& point : curve_) line << place(point);
    const QColor colour = palette().color(current_ ? QPalette::Highlight : QPalette::Mid);
    painter.setPen(QPen(colour, 1.8));
    painter.drawPolyline(line);
    painter.setBrush(colour);
    painter.drawEllipse(place(best), 2.5, 2.5);
}

namespace {

class SliderCurves final : public QObject {
public:
    SliderCurves(QtSession& session, QWidget& panel) : QObject(&panel), session_(session) {
        for (SliderRow* row : panel.findChildren<SliderRow*>()) {
            if (!row->spec().sweepable) continue;
            const SettingSpec* spec = &setting_spec(row->spec().name);
            auto* strip = entries_.emplace_back(Entry{spec, new CurveStrip(*row)}).strip;
            QToolButton* button =
                icon_button("curve", "Show accuracy over the range of " + to_qt(spec->title));
            button->setObjectName(to_qt(spec->name) + " curve button");
            button->setCheckable(true);
            row->add_button(button);
            row->add_strip(strip);
            connect(button, &QToolButton::toggled, this, [this, strip](bool on) {
                strip->setVisible(on);
                compute_next();
            });
            session.follow(changed::opened, button, [button, strip] {
                button->setChecked(false);
                strip->show_curve({}, false);
            });
        }

        session.follow(changed::project, this, &SliderCurves::mark_stale);
    }

private:
    struct Entry {
        const SettingSpec* spec;
        CurveStrip* strip;
        /// What the finished curve is of, with its own setting at the default.
        std::optional<Project> of;
    };

    Project context_of(const Entry& entry) const {
        Project project = session_.frame().project;
        project.settings = with_value(project.settings, *entry.spec, entry.spec->get(Settings{}));
        return project;
    }

    void mark_stale() {
        for (Entry& entry : entries_) {
            if (entry.of && entry.of->trains_like(context_of(entry))) continue;
            entry.of.reset();
            entry.strip->show_curve(entry.strip->curve(), false);
            if (entry.strip->isHidden()) continue;
            // The slider in the hand gets the cores until it rests.
            worker_.cancel();
            rest_.start(400);
        }
    }

    void compute_next() {
        worker_.cancel();
        const auto entry = std::ranges::find_if(
            entries_, [](const Entry& each) { return !each.of && !each.strip->isHidden(); });
        if (entry == entries_.end()) return;
        worker_.submit([this, &wanted = *entry, spec = entry->spec,
                        project = context_of(*entry)](const Worker::Context& context) {
            const auto show = [&](const Sweep& sweep) {
                std::vector<Point2> curve;
                for (Index i = 0; i < sweep.accuracies.rows() && !std::isnan(sweep.accuracies(i, 0)); ++i)
                    curve.push_back({sweep.down.values[i], sweep.accuracies(i, 0)});
                context.publish([this, &wanted, project, curve, complete = !sweep.accuracies.hasNaN()] {
                    wanted.strip->show_curve(curve, true);
                    if (!complete) return;
                    wanted.of = project;
                    compute_next();
                });
            };
            run_sweep(training_subset(project), {project.settings, slider_axis(*spec, curve_values)},
                      context.until_newer_job, show);
        });
    }

    QtSession& session_;
    std::vector<Entry> entries_;
    Timer rest_{session_.executor(), [this] { compute_next(); }};
    Worker worker_{session_.executor(), Worker::Kind::announced};
};

}  // namespace

void add_slider_curves(QtSession& session, QWidget& panel) {
    new SliderCurves(session, panel);
}

}  // namespace plml
