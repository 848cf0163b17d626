// An audio worklet. It runs on the audio clock, which a busy or hidden page does not slow as it does a timer.

/** Posts the mean square of each frame of its input. */
class Meter extends AudioWorkletProcessor {
  #frameSamples;
  #sum = 0;
  #count = 0;

  constructor({ processorOptions }) {
    super();
    this.#frameSamples = (sampleRate * processorOptions.frameMs) / 1000;
  }

  process([[samples = []]]) {
    for (const sample of samples) {
      this.#sum += sample * sample;
      if (++this.#count < this.#frameSamples) continue;
      this.port.postMessage(this.#sum / this.#count);
      this.#sum = this.#count = 0;
    }
    return true;
  }
}

registerProcessor("meter", Meter);
