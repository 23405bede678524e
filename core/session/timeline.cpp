#include "core/session/timeline.h"

#include <utility>

namespace plml {

void Timeline::follow() {
    const bool opened = catch_up(opening_, document_.opening());
    const bool edited = catch_up(revision_, document_.revision());
    if (!playback_.open) return;
    if (opened || worker_.stopped_short() || (trainer_.snapshot() && !trainer_.snapshot()->problem.empty())) {
        close();
        return;
    }
    if (edited) {
        playback_.playing = false;
        open(Stage::vote);
    }

    const auto trained = trainer_.trained();
    if (!trained || trained == recorded_) return;
    // The baselines come after the project's own model, and belong in every frame.
    if (snapshot_) snapshot_ = trained->with_fit(snapshot_->fit());
    if (std::exchange(recorded_, trained)) return;
    worker_.submit([this, project = trained->project](const Worker::Context& context) {
        context.publish([this, frames = record_training(project, context.until_newer_job)] {
            playback_.recording = frames;
            playback_.position = start_of_stage();
            show_position();
        });
    });
}

void Timeline::open(Stage stage) {
    const bool playing = playback_.playing;
    close();
    playback_ = {.open = true, .playing = playing};
    opening_ = document_.opening();
    revision_ = document_.revision();
    stage_ = stage;
}

void Timeline::close() {
    worker_.cancel();
    clock_.stop();
    playback_ = {};
    stays_in_stage_ = false;
    recorded_ = snapshot_ = nullptr;
}

void Timeline::play() {
    if (!playback_.open) open(Stage::anchors);
    playback_.playing = true;
    if (at_the_end()) playback_.position = stays_in_stage_ ? start_of_stage() : 0;
    show_position();
}

void Timeline::pause() {
    playback_.playing = false;
    clock_.stop();
}

void Timeline::seek(int frame) {
    if (!playback_.open) open(Stage::anchors);
    pause();
    playback_.position = std::max(0, std::min(frame, static_cast<int>(playback_.recording.size()) - 1));
    show_position();
}

int Timeline::start_of_stage() const {
    const Recording& frames = playback_.recording;
    return static_cast<int>(std::ranges::lower_bound(frames, stage_, {}, &TrainingResult::stage) -
                            frames.begin());
}

bool Timeline::at_the_end() const {
    const Recording& frames = playback_.recording;
    const int next = playback_.position + 1;
    return !frames.empty() &&
           (next == std::ssize(frames) || (stays_in_stage_ && frames[next]->stage > stage_));
}

void Timeline::advance() {
    if (!playback_.playing || at_the_end()) return;
    ++playback_.position;
    show_position();
}

void Timeline::show_position() {
    if (at_the_end()) playback_.playing = false;
    if (playback_.recording.empty()) return;
    const auto job = [this, placed = recorded_->placed,
                      frame = playback_.recording[playback_.position]](const Worker::Context& context) {
        context.publish(
            [this, frame, fit = make_fit(frame, *placed, true, context.until_cancelled.silent())] {
                // The last frame is the trained model, whose embedding is at hand.
                snapshot_ = frame->stage == Stage::vote ? recorded_ : recorded_->with_fit(fit);
                playback_.on_show = true;
                if (playback_.playing) clock_.start(frame_milliseconds(*frame));
            });
    };
    worker_.submit(job, Worker::Handover::let_finish);
}

}  // namespace plml
