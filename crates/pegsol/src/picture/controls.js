// The controls of an animation. The picture is the clock: after n seconds, n jumps have been played.
"use strict";

{
  const picture = /** @type {SVGSVGElement} */ (document.querySelector("svg"));
  const slider = /** @type {HTMLInputElement} */ (document.querySelector("input"));
  const [back, play, next] = ["back", "play", "next"].map(
    (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
  );
  const jumps = Number(slider.max);
  const period = Number(slider.dataset.seconds);

  const played = () => Math.min(jumps, Math.floor(picture.getCurrentTime() % period));

  /** The request for the next frame, while the animation runs. */
  let frame = 0;
  const followClock = () => {
    const paused = picture.animationsPaused();
    slider.value = String(played());
    const label = paused ? "Play" : "Pause";
    // Replacing a button's text while it is pressed can lose the click.
    if (play.textContent !== label) play.textContent = label;
    cancelAnimationFrame(frame);
    if (!paused) frame = requestAnimationFrame(followClock);
  };

  /** Stops just after this many jumps, when the next caption is up and no peg has moved. @type {(count: number) => void} */
  const show = (count) => {
    picture.pauseAnimations();
    picture.setCurrentTime(Math.max(0, Math.min(jumps, count)) + 0.02);
    followClock();
  };

  back.onclick = () => show(played() - 1);
  next.onclick = () => show(played() + 1);
  slider.oninput = () => show(Number(slider.value));
  play.onclick = () => {
    if (picture.animationsPaused()) picture.unpauseAnimations();
    else picture.pauseAnimations();
    followClock();
  };
  document.onkeydown = (event) => {
    if (event.target === slider) return;
    if (event.key === "ArrowLeft") back.click();
    if (event.key === "ArrowRight") next.click();
  };
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) show(0);
  else followClock();
}
