#pragma once

#include "core/session/trainer.h"

namespace plml {

/// Plays the iterations of the project's training. While it is open, its frame stands in for the trained
/// model.
class Timeline {
public:
    Timeline(Executor& executor, const Document& document, const Trainer& trainer)
        : document_(document),
          trainer_(trainer),
          clock_(executor, [this] { advance(); }),
          worker_(executor, Worker::Kind::announced) {}

    const Playback& playback() const { return playback_; }
    /// Null unless a frame is on show.
    const std::shared_ptr<const Snapshot>& snapshot() const { return snapshot_; }

    void follow();
    /// At the start of `stage`, or at the end for `Stage::vote`.
    void open(Stage stage);
    /// Keeps Play within the stage that it was opened at, until it is closed.
    void stay_in_stage() { stays_in_stage_ = true; }
    void close();
    void play();
    void pause();
    void seek(int frame);
    void step_by(int frames) { seek(playback_.position + frames); }

private:
    int start_of_stage() const;
    bool at_the_end() const;
    void advance();
    void show_position();

    const Document& document_;
    const Trainer& trainer_;
    int opening_ = 0;
    int revision_ = 0;
    Playback playback_;
    bool stays_in_stage_ = false;
    Stage stage_ = Stage::anchors;
    /// The trainer's latest result for the recorded project.
    std::shared_ptr<const Snapshot> recorded_;
    std::shared_ptr<const Snapshot> snapshot_;
    Timer clock_;
    Worker worker_;
};

}  // namespace plml
