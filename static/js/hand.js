// The assignments that this desk holds: the one that is up, and the next few.

import { post, Refusal } from "./api.js";
import * as outbox from "./outbox.js";

export class Hand extends EventTarget {
  assignments = [];
  state = "loading"; // Then "dealt", or "refused".
  trouble = "";
  isSignedOut = false;
  isLighter = false;
  #url;
  #round;
  #left = {};
  #answered = new Set(outbox.waiting().map((entry) => entry.assignment));
  #uncounted = []; // Votes that `#left` does not know of.
  #isAsking = false;
  #isWanted = false;
  #startsAfresh = false;

  constructor(url, round) {
    super();
    [this.#url, this.#round] = [url, round];
    outbox.news.addEventListener("change", ({ detail: added }) => {
      if (added) this.#play(added);
      if (!outbox.waiting().length || outbox.trouble?.isRejection) this.refill();
    });
    outbox.news.addEventListener("refused", ({ detail }) => {
      if (detail.isDiscarded) this.#answered.delete(detail.assignment); // The server deals it again.
    });
  }

  get isAtLimit() {
    return this.#reachesLimit(this.#uncounted);
  }

  #reachesLimit(labels) {
    const yesCount = labels.filter((label) => label === "positive").length;
    const { tweets, positives } = this.#left;
    return (tweets ?? Infinity) <= labels.length || (positives ?? Infinity) <= yesCount;
  }

  /** Return the assignment that follows if the current one gets `label`, or null for a skip. */
  peekNext(label) {
    return this.#reachesLimit([...this.#uncounted, label].filter(Boolean)) ? undefined : this.assignments[1];
  }

  get current() {
    return this.isAtLimit ? undefined : this.assignments[0];
  }

  /** Whether the server has yet to say what comes next. */
  get isWaiting() {
    return this.state === "loading" || (this.state === "dealt" && this.#isWanted);
  }

  /** An answer was given here or in another tab. */
  #play({ assignment, action, body }) {
    this.#answered.add(assignment);
    if (action === "vote") this.#uncounted.push(body.label);
    this.assignments = this.assignments.filter(({ id }) => id !== assignment);
    this.#isWanted = true;
    this.#tell();
  }

  /** The tweet that is up stays, unless `afresh`: its vote is saved even if its lease has gone. */
  async refill({ afresh = false } = {}) {
    this.#isWanted = true;
    this.#startsAfresh ||= afresh;
    if (this.#isAsking) return;
    this.#isAsking = true;
    try {
      await this.#ask();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      Object.assign(this, { state: "refused", trouble: error.message, assignments: [] });
    }
    this.#isAsking = false;
    this.#tell();
  }

  async #ask() {
    const unsent = outbox.waiting();
    const answersBefore = this.#answered.size;
    const isAfresh = this.#startsAfresh;
    const counted = this.#uncounted.length - unsent.filter(({ action }) => action === "vote").length;
    const since = new Date(new Date().setHours(0, 0, 0, 0));
    const displayed = isAfresh ? undefined : this.current?.id;
    const dealt = await post(this.#url, { round: this.#round, since, displayed }, (trouble, status) => {
      Object.assign(this, { trouble, isSignedOut: status === 401 });
      this.#tell();
    });
    const fresh = dealt.assignments.filter(({ id }) => !this.#answered.has(id));
    const up = isAfresh ? undefined : this.current;
    this.assignments = up ? [up, ...fresh.filter(({ id }) => id !== up.id)] : fresh;
    this.#uncounted.splice(0, counted);
    this.#left = dealt.left_today;
    Object.assign(this, { state: "dealt", trouble: "", isSignedOut: false, isLighter: dealt.is_lighter });
    if (isAfresh) this.#startsAfresh = false;

    const isStale = unsent.length > 0 || this.#answered.size > answersBefore || this.#startsAfresh;
    this.#isWanted = isStale;
    if (isStale && !outbox.waiting().length) {
      this.#tell();
      await this.#ask();
    }
  }

  #tell() {
    this.dispatchEvent(new Event("change"));
  }
}
