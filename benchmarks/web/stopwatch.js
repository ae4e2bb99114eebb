// Notes when each tap lands, when word of each move arrives, and when the frame after that has been painted.

const now = () => performance.timeOrigin + performance.now();
Object.assign(window, { taps: [], moves: [] });

addEventListener("pointerup", ({ timeStamp }) => taps.push(performance.timeOrigin + timeStamp), true);

window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      if (!data.includes('"move_made"')) return;
      const arrived = now();
      requestAnimationFrame(() => setTimeout(() => moves.push([arrived, now()])));
    });
  }
};
