import type { CalibratedDevice } from '../../model/device';
import { deviceName } from '../../model/device-name';
import { formatLabLink } from '../../model/link';
import { CLOCKS } from '../../model/clocks';
import { formatRoughMs } from '../../model/units';
import { currentAddress } from '../../state/address';
import { useDevice } from '../../state/device';
import { useLab } from '../../state/lab';
import { useRoute } from '../../state/route';
import { CopyButton } from '../shared/CopyButton';
import { MarkerIcon } from '../shared/Marker';

function describeDevice({ device, calibration: { gpuClock } }: CalibratedDevice): string {
  const stamps =
    'stepMs' in gpuClock ? `timestamps step by ${formatRoughMs(gpuClock.stepMs)}` : 'no timestamps';
  return `${deviceName(device)} · ${stamps}`;
}

export function TopBar() {
  const { known, unavailable } = useDevice();
  const page = useRoute(({ route }) => route.page);
  const setup = useLab((lab) => lab.setup);
  const tabs = [
    { page: 'lab', label: 'Lab', href: formatLabLink(setup) },
    { page: 'lessons', label: 'Lessons', href: '#/lessons' },
    { page: 'device', label: 'Your device', href: '#/device' },
  ];
  return (
    <header className="top-bar">
      <span className="brand">
        {CLOCKS.map((clock) => (
          <MarkerIcon key={clock} clock={clock} />
        ))}
        <b>Three Clocks</b>
      </span>
      <nav aria-label="Pages">
        {tabs.map((tab) => (
          <a key={tab.page} href={tab.href} aria-current={tab.page === page ? 'page' : undefined}>
            {tab.label}
          </a>
        ))}
      </nav>
      <span className="soft push device-line">
        {unavailable ? 'No GPU available' : known && describeDevice(known)}
      </span>
      <CopyButton text={currentAddress}>Copy link</CopyButton>
    </header>
  );
}
