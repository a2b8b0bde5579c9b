/** What the reader is looking at: pointed at for now, or clicked to stay. */
import type { Playground } from "./parts";

export class Focus {
  private place: number[] = [];
  private index: number | null = null;

  constructor(private lab: Playground) {}

  /** Point at a neuron or weight; with nothing, go back to the chosen one. */
  hoverPlace(place?: number[]): void {
    this.lab.follow("select", { place: place ?? this.place });
  }

  /** Choosing the same thing again lets it go. */
  choosePlace(place: number[] = []): void {
    this.place = String(place) === String(this.place) ? [] : place;
    this.hoverPlace();
  }

  hoverPoint(index?: number): void {
    this.lab.follow("point", { index: index ?? this.index });
  }

  choosePoint(index?: number): void {
    this.index = index === this.index ? null : (index ?? null);
    this.hoverPoint();
  }

  clear(): void {
    this.choosePlace();
    this.choosePoint();
  }
}
