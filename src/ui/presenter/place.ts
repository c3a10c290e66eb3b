/** Where a step stands in its lesson, and the ways out of it. */
export interface Place {
  title: string;
  position: string;
  back?: () => void;
  skip: () => void;
}

export interface SlidesProps<Step> {
  step: Step;
  id: string;
  place: Place;
}
