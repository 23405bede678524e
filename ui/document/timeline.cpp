#include "ui/document/timeline.h"

#include <algorithm>
#include <utility>

namespace plml {

int frame_milliseconds(const TrainingResult& frame) {
    if (frame.stage == Stage::vote) return 2000;
    const int iteration = summary_at_work(frame).last().iteration;
    return iteration == 0 ? 800 : std::max(30, 450 / iteration) + (frame.stage == Stage::weights ? 0 : 60);
}

Timeline::Timeline(Document& document, Trainer& trainer) : trainer_(trainer) {
    clock_.setSingleShot(true);
    connect(&clock_, &QTimer::timeout, this, &Timeline::advance);
    connect(&document, &Document::opened, this, &Timeline::close);
    connect(&document, &Document::project_changed, this, [this] {
        if (!open_) return;
        playing_ = false;
        open(Stage::vote);
    });
    connect(&trainer, &Trainer::snapshot_changed, this, &Timeline::follow_trainer);
    connect(&worker_, &Worker::failed, this, &Timeline::close);
}

void Timeline::open(Stage stage) {
    const bool was_playing = playing_;
    close();
    open_ = recording_wanted_ = true;
    playing_ = was_playing;
    wanted_stage_ = stage;
    follow_trainer();
    emit changed();
}

void Timeline::close() {
    worker_.cancel();
    clock_.stop();
    open_ = playing_ = recording_wanted_ = stays_in_stage_ = false;
    recording_.clear();
    recorded_ = nullptr;
    position_ = 0;
    if (std::exchange(snapshot_, nullptr)) emit snapshot_changed();
    emit changed();
}

void Timeline::follow_trainer() {
    if (open_ && trainer_.snapshot() && !trainer_.snapshot()->problem.empty()) close();
    if (!open_ || !trainer_.current_fit()) return;
    // The baselines come after the project's own model, and belong in every frame.
    recorded_ = trainer_.snapshot();
    if (snapshot_) {
        snapshot_ = recorded_->with_fit(snapshot_->fit());
        emit snapshot_changed();
    }
    if (!std::exchange(recording_wanted_, false)) return;
    worker_.submit([this, project = recorded_->project](const Worker::Context& context) {
        context.publish([this, frames = record_training(project, context.until_newer_job)] {
            recording_ = frames;
            const auto first = std::ranges::find_if(
                frames, [&](const auto& frame) { return frame->stage >= wanted_stage_; });
            position_ = static_cast<int>(first - frames.begin());
            show_position();
        });
    });
}

void Timeline::play() {
    if (!open_) open();
    playing_ = true;
    if (at_the_end())
        position_ = stays_in_stage_ ? static_cast<int>(std::ranges::lower_bound(recording_, wanted_stage_, {},
                                                                                &TrainingResult::stage) -
                                                       recording_.begin())
                                    : 0;
    show_position();
}

void Timeline::pause() {
    playing_ = false;
    clock_.stop();
    emit changed();
}

void Timeline::seek(int frame) {
    if (!open_) open();
    pause();
    if (recording_.empty()) return;
    position_ = std::clamp(frame, 0, static_cast<int>(recording_.size()) - 1);
    show_position();
}

bool Timeline::at_the_end() const {
    if (recording_.empty()) return false;
    return position_ + 1 == std::ssize(recording_) ||
           (stays_in_stage_ && recording_[position_ + 1]->stage > wanted_stage_);
}

void Timeline::advance() {
    if (!playing_ || position_ + 1 >= std::ssize(recording_)) return;
    ++position_;
    show_position();
}

void Timeline::show_position() {
    if (at_the_end()) playing_ = false;
    emit changed();
    if (recording_.empty()) return;
    const auto job = [this, placed = recorded_->placed,
                      frame = recording_[position_]](const Worker::Context& context) {
        context.publish(
            [this, frame, fit = make_fit(frame, *placed, true, context.until_cancelled.silent())] {
                // The last frame is the trained model, whose embedding is at hand.
                snapshot_ = frame->stage == Stage::vote ? recorded_ : recorded_->with_fit(fit);
                emit snapshot_changed();
                if (playing_) clock_.start(frame_milliseconds(*frame));
            });
    };
    worker_.submit(job, Worker::Handover::let_finish);
}

}  // namespace plml
