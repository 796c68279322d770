#include "batch/workers.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "batch/job.hpp"
#include "batch/results.hpp"

namespace redseal::batch {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

enum Act { count_requests, crash, hang, crash_unless_fresh, answer_at_length };
constexpr std::size_t kLongAnswer = 3 << 20;

std::string act(const Request& request) {
  static int served = 0;
  ++served;
  if (request[0] == crash || (request[0] == crash_unless_fresh && served > 1)) std::abort();
  if (request[0] == hang) pause();
  return request[0] == answer_at_length ? std::string(kLongAnswer, 'x') : std::to_string(served);
}

class Supervision : public testing::Test {
 protected:
  Workers::Reply ask(Act what, double seconds = 60) {
    workers.start({what}, Workers::Seconds(seconds));
    std::vector<Workers::Reply> replies;
    while (replies.empty()) replies = workers.wait();
    return replies.front();
  }

  Workers workers{2, act};
};

TEST_F(Supervision, AWorkerServesManyRequests) {
  EXPECT_EQ(ask(count_requests).answer, "1");
  EXPECT_EQ(ask(answer_at_length).answer.size(), kLongAnswer);
  EXPECT_EQ(ask(count_requests).answer, "3");
}

TEST_F(Supervision, ACrashCostsOneRequest) {
  EXPECT_THAT(ask(crash).failure, HasSubstr("crashed"));
  EXPECT_EQ(ask(count_requests).answer, "1");
}

TEST_F(Supervision, ARequestIsNotBlamedForTheHarmOfAnEarlierOne) {
  ask(count_requests);
  EXPECT_EQ(ask(crash_unless_fresh).answer, "1");
}

TEST_F(Supervision, AHangCostsOneRequest) {
  EXPECT_THAT(ask(hang, 0.05).failure, HasSubstr("not finished after 0.05 s"));
  EXPECT_EQ(ask(count_requests).answer, "1");
}

TEST_F(Supervision, OthersGoOnBesideAHang) {
  workers.start({hang}, Workers::Seconds(60));
  EXPECT_EQ(ask(count_requests).answer, "1");
  EXPECT_EQ(workers.idle(), 1);
}

TEST(Job, PutsPagesTogetherInAnyOrderAndOneFailureCostsNoOther) {
  Settings settings;
  settings.clean = true;
  const std::vector<PageRecord> pages = {page_with(1, 0), failure(0, "the decoder crashed"), page_with(3, 1)};
  std::vector<int> order = {0, 1, 2};
  do {
    Job job{Result()};
    Result opened;
    opened.page_count = 3;
    const std::vector<Step> reads = job.absorb({Step::open}, opened, settings);
    std::vector<Step> next;
    for (const int index : order) next = job.absorb(reads.at(index), result_of("", {pages[index]}), settings);
    ASSERT_THAT(next, ElementsAre(Field(&Step::pages, ElementsAre(3))));
    EXPECT_FALSE(job.is_finished());

    PageRecord cleaned;
    cleaned.clean = ".clean.pdf";
    job.absorb(next[0], result_of("", {cleaned}), settings);
    EXPECT_TRUE(job.is_finished());
    EXPECT_EQ(job.result().pages.at(1), failure(2, "the decoder crashed"));
    EXPECT_EQ(job.result().pages.at(2).clean, ".clean.pdf");
    EXPECT_THAT(job.result().pages.at(0).notes, ElementsAre(HasSubstr("with any seals")));
  } while (std::ranges::next_permutation(order).found);
}

}  // namespace
}  // namespace redseal::batch
